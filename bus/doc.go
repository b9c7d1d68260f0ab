// Package bus connects the processes of a room over an embedded NATS server on loopback.
//
// Identity: every client has an ID and a credential of its own, and the server lets it publish only
// under that ID, and only to the room. So Delivery.From can be trusted.
//
// Order: a client receives one sender's messages in the order they were sent.
//
// Loss: delivery is at most once. What is sent while the room changes host is refused or lost, so a
// client states its case again on every Connected. A client that falls more than 16,384 messages
// behind loses the excess. Only the transcript is stored; Follow reads it without gaps.
//
// Watching: "wireface watch --json" prints the transcript. Subjects are wf.TO.FROM.TYPE, where TYPE
// is the name of a type in bus/msg, and payloads are JSON.
package bus
