// What this module adds to Foundry, for the type checker.

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "CoC7.enableStatusIcons": boolean;
    "CoC7.pulpRuleIgnoreMajorWounds": boolean;
    "enfilade.table": string;
    "enfilade.cursor": string;
    "enfilade.macros": string;
    "enfilade.moved": string;
    "enfilade.sheetGuns": boolean;
    "enfilade.pairings": string;
    "enfilade.choices": string;
  }

  interface ModuleConfig {
    enfilade: { api: typeof import("./api.js").api };
  }

  interface RequiredModules {
    enfilade: true;
  }
}

export {};
