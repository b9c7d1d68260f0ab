import { signIn, stream } from "./api.js";

await signIn();
for await (const frames of stream(0, new AbortController().signal)) {
  for (const { roster, event } of frames) {
    if (roster) document.getElementById("roster").textContent = roster.members.map((m) => `${m.name}: ${m.state}`).join("\n");
    if (event) document.getElementById("conversation").append(`${event.name ?? ""} ${event.type}: ${event.text ?? ""}\n`);
  }
}
