// The permission requests that wait for the owner. They stand above every section.

import { button, h, hint, row } from "./dom.js";
import { N_, _, moment } from "./wording.js";

const ANSWERS = { once: N_("Once"), session: N_("This chat"), always: N_("Always"), deny: N_("Deny"), never: N_("Never") };
const global = new Set();

export function request({ id, text, since, for_project, choices }, page) {
  const answer = (level) => page.act("answer", { id, level, globally: global.has(id) });
  const onchange = (event) => (event.target.checked ? global.add(id) : global.delete(id));
  return h(
    "section",
    { class: "card request", "aria-labelledby": `${id}-text` },
    h("h2", {}, _("DAI permission"), hint(moment(since))),
    h("p", { id: `${id}-text` }, text),
    row(
      Object.entries(ANSWERS)
        .filter(([level]) => choices.includes(level))
        .map(([level, label]) => button(`${id}-${level}`, _(label), () => answer(level))),
      for_project &&
        h("label", { class: "check" }, h("input", { id: `${id}-all`, type: "checkbox", checked: global.has(id), onchange }), _("Apply to all projects")),
    ),
  );
}
