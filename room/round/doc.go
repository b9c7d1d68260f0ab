// Package round holds the rules of a room's conversation as a pure state machine: who is asked, who
// leads, who comments, what is spoken when, and what an interruption does.
//
// The Machine has no clock, goroutine or I/O. Its caller must, in this order:
//
//  1. Step the hellos of the faces that are already there, and then Gathered.
//  2. Give each event to Step, with the current time.
//  3. Carry out the effects that Step returns, in order.
//  4. Answer each msg.Speak with a msg.Spoken, at once if there is no speaker.
//  5. Step a Tick when Deadline has come.
//
// The scenarios in testdata show each rule as a conversation.
package round
