import { badge, card, code, hint, labelled, table } from "../dom.js";
import { draftOf } from "../drafts.js";
import { ask } from "../server.js";
import { N_, _ } from "../wording.js";

const SWITCHES = {
  allow_start_stop: N_("Agents may start and close the IDE"),
  start_with_ide: N_("Start the server with the IDE"),
  replace_tabs: N_("Turn tabs that an edit adds into spaces, where the Pascal code around has spaces"),
  access_log: N_("Keep an access log"),
};
const DECIDERS = {
  project_file: N_("Named in the project file"),
  project_setting: N_("Set for this project or its folder"),
  global_setting: N_("Set for all projects"),
  lazarus: N_("Usual in Lazarus"),
  assumed: N_("Only assumed"),
};
const LISTS = ["references", "pass_environment"];
// In the draft, a code page's key is this and its path.
const PAGE_OF = "page of ";

const lines = (text) => text.split("\n").filter(Boolean);
const root = ({ folder, alias, exists }) => [[code(folder), " ", !exists && badge(_("Not found"), "bad")], alias && code(alias)];

// The code pages first, as a typo there is the likeliest refusal.
async function save(changed, bases, workspace) {
  const changes = [];
  const preferences = {};
  for (const [key, value] of Object.entries(changed)) {
    if (key.startsWith(PAGE_OF)) changes.push({ path: key.slice(PAGE_OF.length), code_page: value });
    else if (LISTS.includes(key)) Object.assign(preferences, { [key]: lines(value), [`former_${key}`]: lines(bases[key]) });
    else preferences[key] = value;
  }
  if (changes.length) await ask("save_code_pages", { workspace, changes });
  if (Object.keys(preferences).length) await ask("save_preferences", preferences);
}

function codePage({ path, stored, in_force }, draft) {
  const field = draft.text(PAGE_OF + path, String(stored ?? ""), { size: 5, "aria-label": `${_("Code page")}: ${path}` });
  return [code(path), field, in_force && [String(in_force.number), hint(_(DECIDERS[in_force.basis]))]];
}

function render({ preferences, pages }, page) {
  const draft = draftOf("settings", page);
  const list = (key, rows) => draft.text(key, preferences[key].join("\n"), { rows }, "textarea");
  return draft.form(
    (changed, bases) => save(changed, bases, page.workspace),
    pages.rows.length > 0 &&
      card(
        _("Code pages"),
        hint(_("For files without a BOM. Enter a number or a name, such as 936 or gbk. No file is converted.")),
        table([_("Project or folder"), _("Code page"), _("In use")], pages.rows.map((row) => codePage(row, draft))),
      ),
    card(
      _("Reference folders"),
      hint(_("Agents can read these folders and never change them.")),
      labelled(_("Your own, one full path on each line"), list("references", 4)),
      draft.checkbox("references_always_readable", preferences.references_always_readable, _("Reading them needs no permission")),
      preferences.roots.length > 0 && table([_("In use"), _("Alias")], preferences.roots.map(root)),
    ),
    card(
      _("Environment variables"),
      hint(_("Builds and programs get no variable whose name looks secret. One that you pass, an agent can print.")),
      labelled(_("Pass these all the same, one name on each line"), list("pass_environment", 2)),
    ),
    card(_("Switches"), Object.entries(SWITCHES).map(([key, label]) => draft.checkbox(key, preferences[key], _(label)))),
  );
}

export default {
  title: N_("Settings"),
  byWorkspace: true,
  load: async ({ workspace }) => ({ preferences: await ask("preferences"), pages: await ask("code_pages", { workspace }) }),
  render,
};
