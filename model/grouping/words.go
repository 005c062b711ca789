package grouping

import (
	"strings"
	"sync"
)

// class says what a word in a name tells of a file. A word may have several.
type class uint8

const (
	// proposalWord names a proposal, or the stage that it has reached.
	proposalWord class = 1 << iota
	// replyWord names any other role.
	replyWord
	// roundWord comes before the number of a round or an attempt.
	roundWord
	// workWord comes before the number of a piece of work.
	workWord
	// shelfWord names a folder that sorts files by role or status.
	shelfWord
	// genericWord names a folder that says nothing about the work in it.
	genericWord
	// pastWord names a folder under which numbers start again.
	pastWord
	// fillerWord is left out of a label made from a title.
	fillerWord

	roleWord = proposalWord | replyWord
)

var classes = sync.OnceValue(func() map[string]class {
	table := map[string]class{}
	for c, words := range map[class]string{
		proposalWord: `contract contracts proposal proposals proposed spec specs specification plan plans
			requirements acceptance criteria terms draft final revised amended updated accepted approved
			agreed signed current active latest working prd dod negotiation counter generator story tasks
			stories breakdown contrato proposta 合约 合同 契约 契約 提案 계약`,
		replyWord: `review reviews reviewed reviewer eval evals evaluation evaluations evaluator feedback qa
			report reports result results grade grades grading verdict verdicts critique critic assessment
			audit verification verify validation findings retest recheck reeval re self check selfcheck fix
			fixes log handoff handoffs handover evidence build builder impl implementation gen progress
			status summary response reply approval gate gates score scores scorecard synthesis notes
			completion done output judge pull request pr avaliacao avaliação revisao revisão
			评审 评估 审查 反馈 报告 評価 レビュー 検証 평가 리뷰 검토`,
		roundWord: `round r attempt try retry iter iteration rev revision v version pass run cycle take`,
		workWord:  `sprint task story fix phase milestone feature issue ticket epic us wave step`,
		shelfWord: `sprint sprints rounds attempts iterations runs artifacts transcripts outputs state completed todo doing
			pending backlog drafts inbox outbox logs comms messages checklists test tests`,
		genericWord: `docs doc harness agent agents ai planning workspace work tmp`,
		pastWord:    `archive archives archived old history previous backup`,
		fillerWord:  `a an the of for to and in on with md sprint task implement`,
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] |= c
		}
	}
	return table
})

func is(word string, c class) bool { return classes()[word]&c != 0 }
