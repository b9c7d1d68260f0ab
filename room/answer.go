package room

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"wireface/bus/msg"
)

// fits refuses an answer that the request does not offer, so that it is never taken for a plain allow.
func fits(a msg.Answer, q msg.Request) error {
	choice := slices.IndexFunc(q.Choices, func(c msg.Choice) bool { return c.ID == a.Choice })
	extras := 0
	for _, given := range []bool{a.Always, a.Input != nil, a.Choice != ""} {
		if given {
			extras++
		}
	}
	switch {
	case extras > 1:
		return errors.New("give one of always, other input and a choice")
	case a.Allow && (a.Interrupt || a.By != ""), !a.Allow && (a.Always || a.Input != nil):
		return errors.New("the answer both allows and denies")
	case len(a.Message) > msg.MaxQuestion || len(a.Input) > msg.MaxInput:
		return errors.New("the answer is too long")
	case a.Always && q.Always == "":
		return errors.New("this request can be allowed only once")
	case a.Input != nil && !q.Editable:
		return errors.New("this agent cannot take other input for this request: deny it with a message instead")
	case a.Input != nil && !bytes.HasPrefix(a.Input, []byte("{")):
		return errors.New("the input must be a JSON object")
	case a.Choice != "" && choice < 0:
		return fmt.Errorf("there is no choice %.40q", a.Choice)
	case a.Choice != "" && q.Choices[choice].Allow != a.Allow:
		return fmt.Errorf("the choice %q does the opposite of that answer", a.Choice)
	case a.Allow && q.Question && a.Choice == "" && a.Message == "":
		return errors.New("this is a question: answer it with a choice or a message")
	case a.Allow && !q.Question && a.Message != "":
		return errors.New("an allow takes no message, since the agent would act before it read it")
	}
	return nil
}
