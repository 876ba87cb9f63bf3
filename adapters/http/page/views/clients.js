import { badge, button, card, choice, code, facts, h, hint, labelled, row, table } from "../dom.js";
import { confirmed, copyButton } from "../feedback.js";
import { ask } from "../server.js";
import { N_, _ } from "../wording.js";
import { chosenProfile, profilePicker } from "./connection.js";

const STATES = {
  registered: [N_("Registered"), "good"],
  manually_registered: [N_("Set up by hand"), "good"],
  needs_update: [N_("Outdated"), "busy"],
  missing_bridge: [N_("Outdated"), "busy"],
  not_registered: [N_("Not registered"), ""],
  not_detected: [N_("Not found"), ""],
  manual_configuration: [N_("By hand only"), ""],
  conflict: [N_("Conflict"), "bad"],
  error: [N_("Error"), "bad"],
};
let http = false;
let guide = "";
let hasSearched = false;

function change(action, client, page, more = {}) {
  const work = async () => {
    const rows = await ask(action, { profile: chosenProfile(), client, ...(action === "register" && http && { http }), ...more });
    const faults = rows.filter(({ status }) => status === "conflict" || status === "error");
    if (faults.length) throw new Error(faults.map(({ label, message }) => `${label}: ${message}`).join(" "));
  };
  return page.attempt(work, _("Done. Restart the client for it to take effect."));
}

function line({ id, label, path, status, message, supported, registered, detected, transport }, page) {
  const [state, tone] = STATES[status] ?? [status, ""];
  const isOurs = registered || tone === "busy";
  const isOwners = status === "manually_registered";
  const act = (action, text) => button(`${action}-${id}`, text, () => change(action, id, page), { "aria-label": `${text}: ${label}` });
  const bridgeLabel = _("Switch to the bridge");
  const toBridge =
    isOurs &&
    transport === "streamable-http" &&
    button(`bridge-${id}`, bridgeLabel, () => change("register", id, page, { http: false }), { "aria-label": `${bridgeLabel}: ${label}` });
  return [
    [label, detected && path && hint(path), (isOwners || tone === "bad" || tone === "busy") && hint(message)],
    badge(_(state), tone),
    supported && !(isOwners && registered) && row(act("register", isOurs ? _("Refresh") : _("Register")), toBridge, isOurs && act("unregister", _("Remove"))),
  ];
}

function known(clients, page) {
  const onchange = (event) => (http = event.target.checked);
  const some = clients.some(({ detected, supported }) => detected && supported);
  const byPresence = [...clients].sort((one, other) => other.detected - one.detected);
  return card(
    null,
    table([_("Client"), _("State"), ""], byPresence.map((one) => line(one, page))),
    row(
      button("register-all", _("Register all that were found"), () => change("register", "all", page), { class: "primary", disabled: !some }),
      h("label", { class: "check" }, h("input", { id: "http", type: "checkbox", checked: http, onchange }), _("Over HTTP, with the token in the client's file")),
    ),
  );
}

const example = (id, title, text) => text && [h("h3", {}, title), h("pre", { id, tabindex: 0 }, text), row(copyButton(`copy-${id}`, text))];

function byHand({ clients, manually_registered, instructions }, page) {
  const options = [["", _("Choose a client")], ...clients.map(({ id, label }) => [id, label]), ["other", _("Any other client")]];
  const onchange = (event) => page.act("set_manually_registered", { profile: chosenProfile(), is_registered: event.target.checked }, _("Saved."));
  return card(
    _("Setting up by hand"),
    labelled(_("Show instructions, which include the token"), choice("guide", options, guide, (id) => ((guide = id), page.refresh()))),
    instructions && [
      facts([
        instructions.path && [_("File"), code(instructions.path)],
        [_("Command"), code(instructions.command.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" "))],
        ["URL", code(instructions.url)],
        ["Authorization", code(instructions.authorization)],
      ]),
      example("stdio-example", _("Through the bridge"), instructions.stdio_example),
      example("http-example", _("Over HTTP"), instructions.http_example),
    ],
    h("label", { class: "check" }, h("input", { id: "manual", type: "checkbox", checked: manually_registered, onchange }), _("I have set up a client by hand")),
  );
}

function leftovers(findings, page) {
  const remove = async ({ id, label, server_name }) =>
    (await confirmed(_("Remove {name} from {client}? A backup is kept.", { name: server_name, client: label }), _("Remove"))) &&
    page.act("remove_registration", { id }, _("Done. Restart the client for it to take effect."));
  const finding = (one) => [
    [one.label, hint(one.path), hint(one.message)],
    [one.server_name && code(one.server_name), " ", one.stale && badge(_("Outdated"), "busy")],
    one.removable && row(button(`remove-${one.id}`, _("Remove"), () => remove(one))),
  ];
  return card(
    _("All registrations"),
    hint(_("This also finds those of other IDE profiles, and of a Delphi that is no longer installed.")),
    findings && (findings.length ? table([_("Client"), _("Server name"), ""], findings.map(finding)) : h("p", {}, _("None was found."))),
    row(button("search", _("Search"), () => ((hasSearched = true), page.refresh()))),
  );
}

export default {
  title: N_("Clients"),
  load: async () => ({
    ...(await ask("clients", { profile: chosenProfile() })),
    instructions: guide && (await ask("instructions", { profile: chosenProfile(), client: guide })),
    findings: hasSearched && (await ask("find_registrations")),
  }),
  render: (data, page) => [profilePicker(data.profiles, page), known(data.clients, page), byHand(data, page), leftovers(data.findings, page)],
};
