package pi

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"wireface/agents"
	"wireface/agents/child"
	"wireface/agents/driver"
)

// lateness is how long after its time a run that Pi has announced is still waited for.
const lateness = 2 * time.Second

func (a *agent) handle(line child.Line) {
	switch line.Get("type").Str {
	case "response":
		a.response(line.Result)
	case "extension_ui_request":
		a.dialog(line)
	case "extension_error":
		a.Noticef("has an extension that failed: %s", driver.Brief(line.Get("extensionPath").Str+": "+line.Get("error").Str))
	case "agent_start":
		a.proceed(func(w *work) { w.running, w.due = true, time.Time{} })
	case "agent_end":
		// A run that Pi itself breaks off has its error only here.
		a.conclude(line.Get(`messages.#(stopReason=="error")`))
		a.update(func(w *work) { w.running = false })
	case "auto_retry_start":
		a.proceed(func(w *work) {
			w.due = time.Now().Add(time.Duration(line.Get("delayMs").Int())*time.Millisecond + lateness)
		})
		if problem := line.Get("errorMessage").Str; a.progress().heard {
			a.Retrying(causeOf(problem), problem)
		}
	case "auto_retry_end":
		a.update(func(w *work) { w.due = time.Time{} })
	case "compaction_start":
		a.update(func(w *work) { w.compacting = true })
		a.Tool("compact", "the conversation")
	case "compaction_end":
		a.update(func(w *work) {
			if w.compacting = false; line.Get("willRetry").Bool() {
				w.due = time.Now().Add(lateness)
			}
		})
	case "message_start":
		a.messages++
	case "message_end":
		a.spend(line.Get("message.usage"))
		a.conclude(line.Get("message"))
	default:
		a.output(line.Result)
	}
}

// proceed notes that Pi goes on to further work, and aborts that if its prompt was interrupted.
func (a *agent) proceed(change func(w *work)) {
	if a.update(change); a.progress().halted {
		a.abort()
	}
}

func (a *agent) response(r gjson.Result) {
	if r.Get("command").Str == "prompt" {
		a.update(func(w *work) { w.sent, w.failure = false, a.refusal(r) })
	}
	if r.Get("data.sessionFile").Exists() {
		a.conversation = r.Get("data.sessionId").Str
	}
	a.calls.Answer(r.Get("id").Int(), r)
}

func (a *agent) output(line gjson.Result) {
	switch event := line.Get("assistantMessageEvent"); {
	case !a.progress().heard:
		a.Alive()
	case event.Get("type").Str == "text_delta":
		a.Text(strconv.Itoa(a.messages), event.Get("delta").Str)
	case line.Get("type").Str == "tool_execution_start":
		a.Tool(line.Get("toolName").Str, driver.Subject(line.Get("args")))
	default:
		a.Alive()
	}
}

// conclude notes that a message of the model's has ended, and how.
func (a *agent) conclude(message gjson.Result) {
	if message.Get("role").Str != "assistant" {
		return
	}
	if a.conversation != "" {
		a.SetSession(a.conversation) // Pi saves nothing before the model's first message
	}
	var failure error
	if reason := message.Get("stopReason").Str; reason == "error" || reason == "aborted" {
		failure = a.failure(message.Get("errorMessage").Str)
	}
	a.update(func(w *work) { w.failure = failure })
}

func (a *agent) spend(usage gjson.Result) {
	a.Spend(agents.Usage{
		Input:  usage.Get("input").Int() + usage.Get("cacheRead").Int() + usage.Get("cacheWrite").Int(),
		Output: usage.Get("output").Int(), Cost: usage.Get("cost.total").Float(),
	})
}

// refusal returns the error in a command's response, if any.
func (a *agent) refusal(response gjson.Result) error {
	if response.Get("success").Bool() {
		return nil
	}
	problem, _, _ := strings.Cut(response.Get("error").Str, "\n") // the rest is help for Pi's own terminal
	return a.failure(problem)
}

func (a *agent) failure(problem string) error { return a.Failure(causeOf(problem), problem) }

var (
	httpStatus = regexp.MustCompile(`^\d{3}\b`)
	noKey      = regexp.MustCompile(`^No (API key|model selected)`)
)

func causeOf(problem string) agents.Cause {
	if noKey.MatchString(problem) {
		return agents.SignedOut
	}
	status, _ := strconv.ParseInt(httpStatus.FindString(problem), 10, 64)
	return driver.CauseOf(status, problem)
}
