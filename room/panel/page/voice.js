// The microphone's switch, and the true state of the microphone and the speaker.
/** @import { Roster } from "./types.js" */
import { ask } from "./ask.js";
import { byId, say, setText } from "./dom.js";

const toggle = byId("microphone", HTMLButtonElement);
const offer = byId("listen", HTMLButtonElement);
const download = byId("download", HTMLProgressElement);

toggle.addEventListener("click", () => void ask("listen", { on: toggle.getAttribute("aria-checked") !== "true" }));
offer.addEventListener("click", () => {
  toggle.focus(); // the offer is about to go
  void ask("listen", { on: true });
});

/**
 * @param {Roster} roster
 * @returns {{ state: string, label: string, note?: string, action?: string }}
 */
function microphone({ listening, voice }) {
  const { microphone: state, microphone_note: note } = voice;
  if (state === "unavailable") return { state, label: "Unavailable", note: note ?? "There is no microphone. You can still type." };
  if (!listening && state === "ready") return { state: "stopping", label: "Closing…" };
  if (!listening) return { state: "off", label: "Off", note: "The room is not listening.", action: "Start listening" };
  if (state === "ready") return { state, label: "Listening" };
  if (state === "downloading") return { state, label: `Downloading ${voice.download ?? 0}%` };
  if (state === "elsewhere") return { state, label: "In another room", note: note ?? "Another room has the microphone.", action: "Listen here" };
  return { state: "starting", label: "Starting…" };
}

/** @param {Roster} roster */
function speakerNote({ voice }) {
  if (voice.speaker === "unavailable") return `Captions only. ${voice.speaker_note ?? "There is no speaker."}`;
  if (voice.speaker === "downloading") return `Captions only while the voices download: ${voice.download ?? 0}%.`;
  return "";
}

/** @param {Roster} roster */
export function showVoice(roster) {
  const { state, label, note = "", action = "" } = microphone(roster);
  toggle.setAttribute("aria-checked", String(roster.listening));
  toggle.dataset.state = state;
  setText(byId("microphone-state", HTMLElement), label);
  download.hidden = state !== "downloading";
  download.value = roster.voice.download ?? 0;
  byId("microphone-note", HTMLElement).hidden = !note;
  setText(byId("microphone-why", HTMLElement), note);
  say(offer, action);
  say(byId("speaker-note", HTMLElement), speakerNote(roster));
}
