// Hands each frame of the stream to the parts of the page that show it.
/** @import { Frame } from "./types.js" */
import { showCaption } from "./caption.js";
import { showCards } from "./cards.js";
import { showRecipients } from "./composer.js";
import { connect } from "./connection.js";
import { announceAfter, lastSeq, resume, showEvent } from "./conversation.js";
import { introduce } from "./faces.js";
import { showRoster } from "./roster.js";
import { showVoice } from "./voice.js";

/** @param {Frame} frame */
function show({ hello, roster, cards, floor, event }) {
  if (hello) {
    resume(hello.after);
    showCaption({});
  }
  if (roster) {
    const members = roster.members ?? [];
    introduce(members);
    announceAfter(roster.seq);
    showRoster(roster, members);
    showRecipients(members);
    showVoice(roster);
  }
  if (cards) showCards(cards);
  if (floor) showCaption(floor);
  if (event) showEvent(event);
}

connect({ lastSeq, show });
