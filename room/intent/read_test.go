package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"wireface/room/intent"
	"wireface/room/intent/intenttest"
)

var team = intent.NewNames([]intent.Face{
	{ID: "claude", Name: "Claude"},
	{ID: "codex", Name: "Codex", Aliases: []string{"the reviewer"}},
	{ID: "opencode", Name: "OpenCode"},
	{ID: "claude-2", Name: "Claude-2"},
	{ID: "zoe", Name: "Zoë"},
})

// rows returns the utterances of a table, which are parted by | or by lines.
var rows = intenttest.Rows

func assertRead(t *testing.T, want intent.Meaning, table string) {
	t.Helper()
	for _, text := range rows(table) {
		assert.Equal(t, want, team.Read(text), "%q", text)
	}
}

func question(to string) intent.Meaning {
	return intent.Meaning{Kind: intent.Question, To: to, Interrupts: true}
}

func TestANameAtTheStartIsAnAddress(t *testing.T) {
	assertRead(t, question("codex"), `
		Codex, what do you think? | codex what do you think | Codex run the tests | CODEX: run it | @codex tests are red
		codex:⏎fix this⏎and that | Codex⏎the build is red | Codex - the build is red | Codex—the build is red | Codex,run it
		Codex. The build is red. | Codex? Are you there? | Codex... what do you think? | **Codex**, run it
		Hey Codex, run it | hey codex the build is red | Okay, Codex, go on | um so codex can you look | Thanks, Codex, now commit
		Codex please review | Codex can you check | Codex is this right | Codex is the build green? | Codex do you agree
		Codex did you run it | Codex I need a test | Codex let's start | Codex don't touch that | Codex do it | Codex continue
		Codex just run it | Codex frobnicate the widget | Codex why | Codex that's wrong | Codex review comments first
		Codex stop the server | Codex wait for the build | Codex, is Claude right? | Codex, Claude is wrong | Codex, yes
		The reviewer, look at this | Code X, run it | Thanks, Codex | Hello Codex | Codex, ask Claude, please
		Codex what's up | Codex tell me more | Codex how does it work | Codex should we ship`)
	assertRead(t, question("opencode"), `
		OpenCode, run it | Open code, run it | open-code: run it | opencode review comments | Open code run the tests
		open code what do you think`)
	assertRead(t, question("claude"), `Claude, two things | Claude, to be clear, no | Claude Code, run it | claude run two tests`)
	assertRead(t, question("zoe"), `Zoe, run it | ZOË, run it`)
}

func TestTheLongestNameWins(t *testing.T) {
	assertRead(t, question("claude-2"), `
		Claude two, run it | Claude 2, run it | claude-2: run it | Claude2 run the tests | claude two run the tests
		@claude-2 hello there | what do you think, Claude two?`)
}

func TestANameAtTheEndIsAnAddress(t *testing.T) {
	assertRead(t, question("codex"), `
		What do you think, Codex? | what do you think codex | Run the tests, Codex. | Run the tests, Codex, please
		Is that right? Codex? | fix the build @codex | Do you agree with Claude, Codex? | Okay, good, run it, Codex`)
}

func TestANameCanBeMisheard(t *testing.T) {
	for to, table := range map[string]string{
		"claude":   `Cloud, run the tests | Clawed, run it | Clod, look | cloud what do you think | hey cloud run the tests | what do you think, cloud?`,
		"codex":    `Codecs, review it | Kodex, review it | Kodak's, review it | codecs can you review it | Codec, review it`,
		"claude-2": `Claude too, run it | Claude to, run it | Cloud two, run it | Cloud 2, run it`,
		"opencode": `Open coat, run it | Opencoad, run it`,
	} {
		want := question(to)
		want.Alike = true
		assertRead(t, want, table)
	}
}

func TestAMentionAddressesNobody(t *testing.T) {
	assertRead(t, intent.Meaning{Kind: intent.Question}, `
		Codex is right | Claude's idea | Claude’s idea is good | Codex said | Codex said the build is red | is Codex right?
		what do you think of Codex? | ask Codex | Open CLAUDE.md | claude.md is stale | open code review comments
		cloud storage is down | add a wait group | compare Claude, Codex | Claude to the rescue | Codex is the best
		Cold, isn't it | Good, now commit | Could you run it | Could, maybe | Code, then tests | Cool, ship it | Called, but no answer
		Glad, really | Loud, isn't it | Cloudy, I think | Codes, not names | Context, please | Clear, thanks | Close, but no
		Codex wrote the tests | Codex runs the tests | Codex can do it | Codex did it again | Codex has a point
		Codex and Claude disagree | Claude, Codex and OpenCode disagree | Codex review was useful | Codex review failed
		Codex just broke the build | Claude Code is slow | Codex or Claude? | Claude too is wrong | Codex who wrote it is gone
		codex-cli is broken | codex/main.go has a bug | .claude, the folder | "Codex" is a name | claude@example.com bounced
		cloud run is down | cloud run the service | codecs are missing | hey cloud storage is down | okay Codex is right
		we support Gemini, Cursor, Codex | deploy to staging, cloud | which is better, Claude or Codex? | send it to @codex
		the agents are:⏎claude⏎codex | Everyone is wrong | everybody knows that | tell everyone | only Codex knows
		don't stop | the bus stop | stopwatch | waiting for CI | quietly fix it | stop.sh is broken | yes | no | okay | please
		Codex test results are in | Claude build times are slow | I can't wait`)
	assertRead(t, intent.Meaning{Kind: intent.Question}, "`codex` run fails")
}

func TestEveryoneAndOnly(t *testing.T) {
	assertRead(t, intent.Meaning{Kind: intent.Question, Everyone: true, Interrupts: true}, `
		Everyone, look | everybody run the tests | All of you, look | hey everyone what do you think | @everyone look
		what do you think, everyone? | Everyone, is Codex right?`)
	assertRead(t, intent.Meaning{Kind: intent.Question, To: "codex", Only: true, Interrupts: true}, `
		Only Codex, look | just Codex, look | Codex only, look | only codex run the tests | Okay, only Codex: look`)
	assertRead(t, question("codex"), `Codex, only the tests | Codex, just look`)
}

func TestStopWords(t *testing.T) {
	assertRead(t, intent.Meaning{Kind: intent.Stop, AtOnce: true, Interrupts: true}, `
		stop | Stop. | STOP! | stop stop | okay stop | please stop | stop it | stop, please | wait, stop | no no stop
		just stop | stop talking | stop right now | I said stop`)
	assertRead(t, intent.Meaning{Kind: intent.Stop, Interrupts: true}, `wait | Wait... | quiet | be quiet | wait wait | okay, wait | wait a second`)
	assertRead(t, intent.Meaning{Kind: intent.Stop, Everyone: true, AtOnce: true, Interrupts: true}, `everyone stop | Stop, all of you`)
	assertRead(t, question(""), `Wait for the build | Stop the server | okay wait, what was that | Stop, use staging | stop cloud | quiet the logs | --quiet | wait() | wait, yes`)
}

func TestABareName(t *testing.T) {
	assertRead(t, intent.Meaning{Kind: intent.Name, To: "codex", Interrupts: true}, `
		Codex | codex. | Codex? | hey Codex | @codex | Codex, stop | Codex wait | stop, Codex | Codex Codex | Codex, be quiet`)
	assertRead(t, intent.Meaning{Kind: intent.Name, To: "claude-2", Interrupts: true}, `Claude two | Claude 2, stop`)
	assertRead(t, intent.Meaning{Kind: intent.Name, To: "claude", Alike: true, Interrupts: true}, `Cloud | cloud, stop`)
}

func TestStops(t *testing.T) {
	for text, want := range map[string]bool{"wait": true, "Codex, stop": true, "Codex": false, "stop the server": false, "": false} {
		assert.Equal(t, want, team.Stops(text), "%q", text)
	}
}

func TestNoWordsMeanNothing(t *testing.T) {
	for _, text := range []string{"", " \n", "...", "?!", "👍", "\xff"} {
		assert.Zero(t, team.Read(text), "%q", text)
	}
}

func TestAnEverydayWordAsANameNeedsAComma(t *testing.T) {
	names := intent.NewNames([]intent.Face{{ID: "review"}, {ID: "will"}, {ID: "a"}, {ID: "cody"}})
	for text, to := range map[string]string{
		"Review the tests": "", "Review, run the tests": "review", "Will you run it": "", "Will, run it": "will",
		"Well, run it": "", "a test is failing": "", "A, run it": "a", "Code, then tests": "", "review what I wrote": "",
	} {
		assert.Equal(t, to, names.Read(text).To, "%q", text)
	}
}

func TestNilNamesKnowOnlyStopWords(t *testing.T) {
	var names *intent.Names
	assert.Equal(t, intent.Stop, names.Read("stop").Kind)
	assert.Equal(t, intent.Meaning{Kind: intent.Question}, names.Read("Codex, run it"))
}
