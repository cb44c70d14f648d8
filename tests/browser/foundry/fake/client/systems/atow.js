// What atow-battletech adds to Foundry, as far as the module meets it.

export function install() {}
