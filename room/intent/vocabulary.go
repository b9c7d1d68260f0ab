package intent

// The words that make and mark an address.
var (
	// greetings call someone, so what follows is more likely a name.
	greetings = list(`hey hi hello yo`)
	// openers may stand before an address or a stop word.
	openers = list(`hey hi hello yo okay ok so um uh er erm hmm oh ah well now and but alright all_right
		please actually sorry yeah yes no thanks thank_you excuse_me whoa good_morning`)
	// replies are the openers that say something by themselves: "Thanks, Codex" is no bare name.
	replies  = list(`yeah yes no thanks thank_you sorry hi hello good_morning`)
	everyone = list(`everyone everybody all_of_you you_all y'all both_of_you`)
	onlyWord = list(`only just`)
	// tagLeads are complete, so a name after them is a tag even with no comma.
	tagLeads = list(`what_do_you_think do_you_agree what_about_you how_about_you over_to_you your_turn thank_you thanks any_thoughts`)
	// listMakers introduce several names.
	listMakers   = list(`compare between ask both either versus vs like and or use try add remove`)
	secondPerson = list(`you your please`)
)

// The words that stop the room.
var (
	stopWords = list(`stop wait quiet`)
	// stopPhrases are the whole ways to say it.
	stopPhrases = list(`stop wait quiet be_quiet quiet_down shut_up stop_it stop_that
		stop_talking stop_speaking stop_everything stop_there stop_right_there wait_up wait_a_second
		wait_a_sec wait_a_minute wait_a_moment`)
	// stopPadding may stand beside them.
	stopPadding = list(`just right_now for_now a_second a_sec a_moment a_minute for_a_second for_a_moment i_said guys`)
)

// The grammar that tells "Codex run the tests" from "Codex runs the tests".
var (
	questionWords = list(`what what's whats why how how's where where's when which who who's any anything thoughts`)
	auxiliaries   = list(`is are was were am do does did can could will would should shall may might must
		has have had isn't aren't wasn't don't doesn't didn't can't couldn't won't wouldn't shouldn't hasn't haven't`)
	// speakers are the people in the conversation: a sentence about them is said to someone.
	speakers = list(`i i'm i'd i've i'll you you're you've you'll your we we're we've let's lets please`)
	// pastActs take an object, so "Codex did it again" is no question.
	pastActs   = list(`did does has had`)
	softeners  = list(`just now also then quickly um uh`)
	pointers   = list(`it this that there these those they`)
	statements = list(`it's that's there's this_is that_is that_was it_is there_is there_are yes yeah no thanks thank_you
		hello hi good_job well_done never_mind go_ahead go_on carry_on`)
	objects = list(`the a an my our your this that these those it them me us all every each some everything what why how whether`)
	verbs   = list(`add analyse analyze answer apply ask be begin build bump cancel change check clean close comment
		commit compare compile continue convert copy create debug delete deploy describe document don't do draft edit
		explain find finish fix format generate get give go handle help implement improve install investigate keep
		lint list look make merge move open optimise optimize plan print proceed pull push put read rebase refactor
		remove rename repeat replace rerun reset restart revert review rewrite run save say search send set show
		simplify start stop summarise summarize switch take tell test think try undo update upgrade use verify wait write`)
	// links follow a name that is being talked about: other verb forms, and joining words.
	links = list(`and or nor but to of in on at by for from with without about as than like versus vs over under
		after before since because if then also too just only never always still already often really
		said told wrote made got gave took found thought broke ran did had knew saw went left built sent meant kept
		understood forgot lost won chose caught brought began`)
	// commonplace words are never taken for a name that they sound like.
	commonplace = list(`good great cool nice fine right sure true false wrong cold called code coded codes could cloudy
		loud allowed glad clear clean close closed quick quickly first second next last again anyway maybe perhaps
		here today one two three see listen look note error warning done bad sad dear man guys folks wow oops
		back too pay by bye my why`)
)

// everyday reports whether text is an ordinary word of a conversation.
func everyday(text string) bool {
	for _, set := range []phrases{openers, questionWords, auxiliaries, speakers, pointers, objects, verbs, links, commonplace} {
		if set[text] {
			return true
		}
	}
	return false
}
