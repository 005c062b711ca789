package vocab

// statuses are the words that a proposal may carry as a bare status, which is
// no part of its terms. They stand apart from the languages so that a new word
// for a verdict moves no digest.
//
// Status is the list of format 1, and never changes: a reply may be stamped
// with a digest made from it. A new status goes under Tracked. A Waiver lets
// the builder off, so it is terms though format 1 left it out. A TrackerLabel
// names a field that an issue tracker keeps, whatever its value.
func statuses() language {
	return language{
		Status: `⚠|🟡|🟠|🔶|△|⏳|⏭|⏸|⬜|⚪|❓|➖|✅|✓|✔|☑|🟢|👍|⭕|○|◯|approved|approve|accept|accepted|agreed|agree|lgtm|
			proceed|signed off|ready to build|ready for implementation|ready to implement|revise|revision|
			revisions|needs revision|needs revisions|need revision|revision needed|revisions needed|
			revision required|revisions required|revision requested|revisions requested|requires revision|
			changes requested|request changes|changes required|changes needed|needs changes|needs work|
			needs rework|rework|reject|rejected|declined|denied|disapproved|unapproved|no go|pass|passed|passes|
			passing|met|satisfied|verified|all pass|all passed|advance|fail|failed|fails|failing|failure|unmet|
			unsatisfied|needs fix|needs fixes|refine|needs improvement|needs iteration|iterate|partial|
			partially|partly|conditional|conditionally|provisional|provisionally|tentative|tentatively|mostly|
			concerns|warn|warning|mixed|marginal|weak pass|soft pass|pass with reservations|skip|skipped|
			deferred|n a|na|not applicable|untested|not tested|not run|not verified|not checked|not evaluated|
			not assessed|unverified|unverifiable|cannot verify|unable to verify|could not verify|inconclusive|
			unknown|pending|blocked|waived|tbd|todo|not proven|unproven|ok|okay|yes|true|done|complete|
			completed|implemented|success|confirmed|fixed|resolved|good|clear|testable|valid|adequate|
			verifiable|draft|proposed|proposal|in review|under review|pending review|awaiting review|
			ready for review|awaiting approval|pending approval|awaiting evaluator review|
			pending evaluator review|negotiating|revised|final|finalized|active|open|closed|ready|in progress|
			to do|not started|locked|frozen|submitted|building|implementing|testing|evaluating|in qa|
			in development|drafting|built|delivered|planned|superseded|review|ready for qa|ready for evaluation|
			finished|wip|doing|started|ongoing|current|🔄|🚧|remaining|waiting|next|批准|已批准|同意|已同意|接受|已接受|通过|通過|
			审核通过|核准|需修改|需要修改|需修订|需要修订|待修改|打回|打回修复|驳回|拒绝|退回|不通过|未通过|不通過|未通過|不同意|未批准|已通过|全部通过|验收通过|满足|已满足|达标|符合|
			失败|不满足|未满足|不达标|未达标|不符合|验收不通过|部分|部分通过|有条件|有条件通过|条件通过|基本通过|附条件|跳过|未测试|未验证|待验证|无法验证|不适用|待定|阻塞|是|完成|已完成|
			已实现|已修复|草稿|草案|待审核|待评审|审核中|进行中|待确认|已确认|待办|未开始|承認|承認済み|合意|合意済み|要修正|差し戻し|差戻し|却下|不承認|未承認|修正依頼|承認しない|
			承認しません|承認できない|承認できません|承認不可|合格|達成|充足|不合格|失敗|未達|未達成|合格ではない|合格ではありません|合格できない|合格しない|条件付き|条件付|一部|部分的|未検証|
			未実施|未確認|対象外|保留|スキップ|承認待ち|完了|済|確認済み|ドラフト|下書き|レビュー中|レビュー待ち|進行中|未着手|승인|승인됨|합의|동의|반려|수정 필요|수정 요청|거부|미승인|
			승인 불가|승인하지 않|승인 안|통과|합격|충족|불합격|실패|미통과|미충족|미달|통과 못|통과하지 못|통과 불가|통과 실패|조건부|부분|일부|대기|보류|미검증|미확인|건너뜀|
			해당 없음|승인 대기|완료|확인|초안|검토 중|진행 중|aprovado|aprovada|aceito|aceite|acordado|reprovado|reprovada|
			rejeitado|revisar|precisa de revisão|revisão necessária|passou|atendido|cumprido|falhou|falha|
			parcial|parcialmente|condicional|pendente|não testado|não verificado|ignorado|sim|concluído|feito|
			rascunho|proposto|em revisão|em andamento|aprobado|aprobada|aceptado|rechazado|rechazada|
			requiere cambios|cambios solicitados|cumple|cumplido|superado|pasa|falla|fallido|fallo|no cumple|
			no pasa|no aprobado|no superado|no cumplido|no aceptado|pendiente|omitido|no verificado|sí|borrador|
			propuesto|approuvé|accepté|validé|rejeté|refusé|à réviser|à revoir|réussi|conforme|échec|échoué|
			partiel|partiellement|en attente|non testé|non vérifié|oui|brouillon|proposé|genehmigt|akzeptiert|
			freigegeben|angenommen|abgelehnt|überarbeiten|überarbeitung nötig|bestanden|erfüllt|fehlgeschlagen|
			durchgefallen|teilweise|bedingt|ausstehend|übersprungen|nicht getestet|nicht geprüft|ja|entwurf|
			approvato|accettato|respinto|rifiutato|da rivedere|superato|soddisfatto|fallito|parziale|
			parzialmente|in attesa|saltato|bozza|одобрено|одобрен|принято|принят|согласовано|утверждено|
			отклонено|отклонён|на доработку|требует доработки|пройден|пройдено|выполнен|выполнено|провал|
			провален|провалено|частично|условно|пропущено|не проверено|ожидает|да|черновик`,
		Tracked: `backlog|new|triage|in testing|in test|ready for dev|ready for development|ready for done|
			ready for test|in implementation|under way|underway|doing|evaluated|reviewed|merged|released|
			shipped|deployed|running|on track|review requested|in evaluation|needs review|awaiting qa|qa|wip|
			code review|finished`,
		Waiver: `waived|deferred|skip|skipped|n a|na|not applicable|superseded|cancelled|canceled|abandoned|
			archived|⏭|➖|跳过|不适用|対象外|スキップ|保留|건너뜀|해당 없음|보류|ignorado|omitido|übersprungen|saltato|пропущено`,
		TrackerLabel: "assignee|assignees|assigned to|reporter|labels|tags|ordinal",
	}
}
