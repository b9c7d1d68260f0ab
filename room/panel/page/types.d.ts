// What the panel's stream carries: the JSON of bus/msg, and of stream.go and card.go.

export type State = "starting" | "idle" | "thinking" | "working" | "speaking" | "asking" | "waiting" | "failed";

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cost?: number;
}

export interface Member {
  face: string;
  name: string;
  agent: string;
  state: State;
  detail?: string;
  host: boolean;
  floor: boolean;
  writer: boolean;
  selected?: boolean;
  folder: string;
  parent?: string;
  model?: string;
  mode: string;
  unattended: boolean;
  unheld?: boolean;
  usage?: Usage;
}

export type Part = "" | "off" | "starting" | "downloading" | "ready" | "elsewhere" | "unavailable";

export interface Voice {
  microphone: Part;
  speaker: Part;
  microphone_note?: string;
  speaker_note?: string;
  download?: number;
}

export interface Roster {
  room: string;
  members: Member[] | null;
  lead?: string;
  listening: boolean;
  voice: Voice;
  trouble?: string;
  seq: number;
}

export interface Floor {
  face?: string;
  text?: string;
}

export interface RoomEvent {
  seq: number;
  time: string;
  type: string;
  round?: string;
  face?: string;
  name?: string;
  role?: "lead" | "comment" | "conclude" | "errand";
  text?: string;
  late?: boolean;
  usage?: Usage;
}

export interface Card {
  id: string;
  face: string;
  tool: string;
  action: string;
  time: string;
  input: { name: string; value: string }[];
  always?: string;
  choices?: { id: string; label: string; allow: boolean }[];
  question?: boolean;
}

export interface Frame {
  hello?: { host: string; after: number };
  cards?: Card[];
  roster?: Roster;
  floor?: Floor;
  event?: RoomEvent;
}
