package vocab

// specs holds the words of a product's spec, in every language.
func specs() language {
	return language{
		// Features heads a list of what is to be built.
		Features: `features|feature list|feature set|feature specification|feature specifications|feature specs|
			feature requirements|feature breakdown|feature details|requirements|user stories|stories|capabilities|
			required behaviors|required behaviours|expected behaviors|
			functionality|deliverables|use cases|功能|需求列表|用户故事|機能|ユーザーストーリー|기능|요구사항|사용자 스토리|
			funcionalidades|requisitos|histórias de usuário|historias de usuario|fonctionnalités|exigences|
			funktionen|anforderungen|funzionalità|requisiti|функции|функциональность|требования`,
		// FeatureWord stands before a feature's number, or names the column that holds it.
		FeatureWord: `feature|requirement|user story|story|capability|use case|功能|功能名称|需求|機能|機能名|要件|기능|
			기능명|funcionalidade|funcionalidad|requisito|fonctionnalité|exigence|funktion|anforderung|
			funzionalità|функция|требование`,
		NonGoals: `non goals|non goal|nongoals|out of scope|not in scope|not included|exclusions|excluded|won t have|
			will not|won t do|won t build|not doing|not building|not planned|anti goals|anti features|future|
			deferred|post mvp|非目标|不做|范围外|不在范围|不包含|未来|スコープ外|対象外|やらないこと|非目標|将来|今後|
			비목표|범위 밖|범위 외|제외|향후|하지 않는|fora do escopo|fora de escopo|não objetivos|fuera de alcance|
			fuera del alcance|hors périmètre|hors scope|non objectifs|nicht ziele|nicht im umfang|fuori ambito|
			non obiettivi|не цели|вне рамок|не входит`,
		// Setting heads what a spec says around its requirements.
		Setting: `persona|personas|target users|target audience|audience|stakeholders|architecture|data model|
			data models|schema|entities|tech stack|technology|technical|stack|design language|visual design|
			design system|risks|glossary|assumptions|dependencies|open questions|metrics|success criteria|
			acceptance criteria|evaluation criteria|definition of done|change log|changelog|background|competitors|
			existing|current state|testing|test strategy|test plan|
			edge cases|constraints|non functional|nonfunctional|traceability|
			目标用户|架构|数据模型|技术栈|风险|非功能|验收|ターゲット|ペルソナ|アーキテクチャ|データモデル|技術|非機能|リスク|
			타겟|페르소나|아키텍처|데이터 모델|기술|비기능|arquitetura|arquitectura|architektur|architettura|архитектура|
			modelo de dados|modelo de datos|modèle de données|datenmodell|não funcionais|no funcionales|
			non fonctionnelles|nicht funktionale|нефункциональные`,
		// Ranking heads a group of features, and is no feature.
		Ranking: `must|should|could|must have|should have|could have|nice to have|mvp|core|essential|optional|
			stretch|priority|tier|p0|p1|p2|p3|validated|active|planned|shipped|backlog|
			high|medium|low|高|中|低|
			必須|推奨|優先度|核心|优先级|필수|핵심|우선순위`,
		SprintPlan: `sprint|sprints|phase|phases|milestone|milestones|iteration|iterations|roadmap|冲刺|迭代|阶段|
			スプリント|フェーズ|스프린트|단계|fase|fases|спринт|этап`,
		// Covering heads, in a contract, what it builds.
		Covering: `covers|covered|implements|features|feature|scope|goal|goals|objective|objectives|deliverables|
			requirements|requirement|stories|story|what i will build|what will be built|what we build|
			task|tasks|任务|功能|范围|目标|機能|実装内容|スコープ|目標|ゴール|기능|범위|목표|escopo|alcance|objetivo|périmètre|umfang|ziel`,
		// Deferral marks, in a contract, what it names and does not build.
		Deferral: `defer|defers|deferred|postponed|later|next sprint|future|out of scope|not in scope|not in this|
			non goals|excluded|not included|not covered|not built|not implemented|will not|won t|depends on|
			dependencies|dependency|prerequisite|prerequisites|builds on|built on|already|previous|regression|
			regressions|still works|still work|placeholder|stub|后续|不包含|依赖|回归|スコープ外|対象外|次スプリント|
			以降|依存|前提|回帰|제외|다음 스프린트|의존|회귀`,
		// RulesOut says that something is not there.
		RulesOut: `no|not|never|without|none|nothing|neither|nor|cannot|can t|don t|doesn t|isn t|aren t|won t|
			absent|removed|disabled|refused|rejected|hidden|unavailable|unsupported|zero|instead of|rather than|
			不|没有|无|禁止|ない|なし|ず|せず|不要|않|없|안|금지|não|sem|nunca|sin|ningún|ninguna|pas|sans|aucun|
			aucune|kein|keine|nicht|ohne|non|senza|не|нет|без`,
	}
}
