// Foundry cleans a message or a dialog against a list of the tags and attributes that are allowed. Its own custom
// elements and its media are left off this one, since the module has no use for them.

const names = (list) => list.split(/\s+/);

const TAGS = names(`header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote summary
  details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn sub sup strong em b i u s del ins
  ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select option button datalist fieldset
  legend meter optgroup progress textarea output figure figcaption caption img`);

const ON_ANY = /^(data-.+|aria-.+|class|id|title|style|draggable|tabindex|dir|hidden|inert|role|lang|popover|autofocus|translate)$/;
const ON_TAG = {
  a: "href name target rel",
  button: "disabled name type value",
  col: "span",
  colgroup: "span",
  details: "name open",
  img: "height src width alt",
  input: "checked disabled name value placeholder type list max min readonly size step required",
  label: "for",
  li: "value",
  meter: "value min max low high optimum",
  ol: "reversed start type",
  option: "disabled selected label value",
  progress: "max value",
  select: "name disabled multiple size required",
  td: "colspan headers rowspan",
  th: "abbr colspan headers rowspan scope",
  time: "datetime",
};

/** Foundry drops what is not allowed in silence. Here that is a failure. */
export function cleanHTML(html) {
  for (const [, tag, attributes] of html.matchAll(/<([a-z][\w-]*)((?:"[^"]*"|'[^']*'|[^>])*)>/gi)) {
    if (!TAGS.includes(tag)) throw new Error(`Foundry does not allow <${tag}>`);
    for (const name of attributes.replace(/=("[^"]*"|'[^']*'|\S*)/g, "").match(/[\w:-]+/g) ?? []) {
      if (!ON_ANY.test(name) && !names(ON_TAG[tag] ?? "").includes(name)) throw new Error(`Foundry does not allow ${name} on <${tag}>`);
    }
  }
  return html;
}
