// Who is in the room, and what each is doing.
/** @import { Member, Roster, State } from "./types.js" */
import { byId, el, say, setText, tag } from "./dom.js";
import { nameOf, tint } from "./faces.js";
import { spent } from "./usage.js";

/** @type {Record<State, string>} */
const states = {
  starting: "Starting",
  idle: "Idle",
  thinking: "Thinking",
  working: "Working",
  speaking: "Speaking",
  asking: "Needs permission",
  waiting: "Waiting for its folder",
  failed: "Failed",
};

const agents = new Map([
  ["claude", "Claude Code"],
  ["codex", "Codex"],
  ["opencode", "OpenCode"],
  ["copilot", "Copilot"],
  ["pi", "Pi"],
  ["omp", "Oh My Pi"],
  ["acp", "ACP agent"],
  ["demo", "Scripted demo, not an AI"],
]);

const list = byId("roster", HTMLElement);

/**
 * @param {Member} member
 * @param {string | undefined} lead
 */
function row(member, lead) {
  const { face, name, agent, state, detail, host, floor, writer, selected = false, folder, parent, mode, model, unattended, unheld, usage } = member;
  const facts = { "data-agent": agent, "data-state": state, "data-host": host, "data-floor": floor, "data-writer": writer, "data-selected": selected };
  const kind = agents.get(agent) ?? agent;
  const tags = el("p", { class: "tags" },
    unattended && tag("Permissions skipped", "Acts without asking you", "danger"),
    unheld && tag("May write any time", "Cannot be kept from changing files while another face is the writer", "warning"),
    floor && tag("Has the floor", undefined, "floor"),
    selected && tag("Selected", "Your next sentence goes to this face"),
    face === lead && tag("Leads", "Answers first and has the last word"),
    writer && tag("Writes", `May change files in ${folder}`),
    parent && tag(`Child of ${nameOf(parent)}`, "Created by that face's agent, which can give it errands"),
    host && tag("Host", "Runs the room; another face takes over if it leaves"));
  return tint(el("li", facts,
    el("span", { class: "head" }),
    el("p", { class: "who" }, el("b", { class: "name" }, name), " ", kind !== name && el("span", { class: "agent" }, kind)),
    el("p", { class: "state", title: detail }, states[state], detail && el("span", { class: "detail" }, ` · ${detail}`)),
    el("div", { class: "facts" },
      el("p", { class: "setup" }, [mode && `${mode} mode`, model].filter(Boolean).join(" · ")),
      usage && spent(usage)),
    tags), face);
}

/**
 * @param {Roster} roster
 * @param {Member[]} members
 */
export function showRoster({ room, lead, trouble = "" }, members) {
  const title = room.replace(/^@/, ""); // a face that works alone has the room "@" and its name
  setText(byId("room", HTMLElement), title);
  document.title = `${title} · Wireface`;
  say(byId("trouble", HTMLElement), trouble);
  // A row that has not changed stays, with the reader's place or selection in it.
  members.forEach((member, i) => {
    const [old, fresh] = [list.children[i], row(member, lead)];
    if (!old) list.append(fresh);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  });
  while (list.children.length > members.length) list.lastElementChild?.remove();
}
