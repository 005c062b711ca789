package vocab

func portuguese() language {
	return language{
		Accept:    "aprovado|aprovada|aceito|aceite|acordado",
		Revise:    "reprovado|reprovada|rejeitado|revisar|precisa de revisão|revisão necessária",
		Pass:      "aprovado|aprovada|passou|atendido|cumprido",
		Fail:      "reprovado|reprovada|falhou|falha|rejeitado",
		Partial:   "parcial|parcialmente|condicional",
		Skipped:   "pendente|não testado|não verificado|ignorado",
		Tick:      "sim|concluído|feito",
		Cross:     "não",
		Suggest:   "sugestão|sugestões",
		Stage:     "rascunho|proposto|em revisão|em andamento",
		Negation:  "não",
		Condition: "desde que|assim que|com ressalvas|exceto",
		Hedge:     "com|se|mas|após",
		Or:        "ou",
		Filler:    "geral|global",

		VerdictLabel: "veredicto|veredito|decisão|parecer",
		StatusLabel:  "resultado|estado|situação|conclusão",
		Earlier:      "anterior|esperado|exemplo",
		DateLabel:    "data",
		RoundLabel:   "rodada|tentativa",
		TextLabel:    "critério|critérios|descrição|requisito",
		CheckLabel:   "verificação|como verificar|comando",
		NoteLabel:    "evidência|evidências|observação|observações|notas",
		ScoreLabel:   "nota|pontuação",
		Forbidden:    "fora de escopo|fora do escopo",

		Criteria:  "critérios de aceitação|critérios de aceite|critérios de sucesso",
		Likely:    "critérios|definição de pronto|definição de feito|definição de concluído",
		Scenario:  "cenário",
		Results:   "resultados",
		Scorecard: "pontuação|dimensão",
		Issues:    "problemas",
		Scope:     "escopo",

		StateLabel: "estado", Cite: "critério", Report: "relatório", Summary: "resumo", Nothing: "nenhum|nenhuma", Neutral: "de|do|da",
		Proposal: "contrato|proposta", Review: "revisão do contrato", Grade: "avaliação|avaliacao", Reply: "revisão",
		Handoff: "autoavaliação", Progress: "progresso", Evaluator: "avaliador", Generator: "gerador",
	}
}

func spanish() language {
	return language{
		Accept: "aprobado|aprobada|aceptado", Revise: "rechazado|rechazada|requiere cambios|cambios solicitados",
		Pass: "aprobado|cumple|cumplido|superado|pasa", Fail: "rechazado|falla|fallido|fallo|no cumple|no pasa|no aprobado|no superado|no cumplido|no aceptado",
		Skipped: "pendiente|omitido|no verificado", Tick: "sí", Stage: "borrador|propuesto",
		Condition: "siempre que|una vez|con reservas|con condiciones|salvo", Hedge: "con|si|pero|cuando",
		VerdictLabel: "decisión|dictamen", DateLabel: "fecha", RoundLabel: "ronda|intento",
		TextLabel: "criterio|criterios|descripción", CheckLabel: "verificación|cómo verificar", NoteLabel: "evidencia|observaciones",
		Criteria: "criterios de aceptación|criterios de éxito", Likely: "criterios|definición de hecho|definición de terminado",
		Scenario: "escenario", Scorecard: "puntuación", Scope: "alcance", Forbidden: "fuera de alcance",
		Cite: "criterio", Report: "informe", Summary: "resumen", Nothing: "ninguno|ninguna", Neutral: "del",
		Proposal: "propuesta", Review: "revisión del contrato", Grade: "evaluación", Reply: "revisión",
		Handoff: "autoevaluación", Evaluator: "evaluador", Generator: "generador",
	}
}

func french() language {
	return language{
		Accept: "approuvé|accepté|validé", Revise: "rejeté|refusé|à réviser|à revoir",
		Pass: "réussi|validé|conforme", Fail: "échec|échoué|rejeté|refusé",
		Partial: "partiel|partiellement", Skipped: "en attente|non testé|non vérifié", Tick: "oui", Cross: "non",
		Stage: "brouillon|proposé", Negation: "non|pas", Condition: "sous réserve|à condition|une fois|sauf", Hedge: "avec|mais",
		VerdictLabel: "décision", StatusLabel: "statut|résultat",
		TextLabel: "critère|critères", CheckLabel: "vérification", NoteLabel: "preuve|commentaire",
		Criteria: "critères d acceptation|critères de succès|critères de réussite", Likely: "critères|définition de terminé|définition du terminé|définition de fini|définition du fini",
		Scenario: "scénario", Results: "résultats", Scope: "périmètre", Forbidden: "hors périmètre",
		StateLabel: "statut", Cite: "critère", Report: "rapport", Summary: "résumé", Nothing: "aucun|aucune", Neutral: "du|d",
		Proposal: "contrat|proposition", Review: "revue du contrat", Grade: "évaluation", Reply: "revue",
		Handoff: "auto évaluation", Evaluator: "évaluateur", Generator: "générateur",
	}
}

func german() language {
	return language{
		Accept: "genehmigt|akzeptiert|freigegeben|angenommen", Revise: "abgelehnt|überarbeiten|überarbeitung nötig",
		Pass: "bestanden|erfüllt", Fail: "fehlgeschlagen|durchgefallen|abgelehnt",
		Partial: "teilweise|bedingt", Skipped: "ausstehend|übersprungen|nicht getestet|nicht geprüft", Tick: "ja", Cross: "nein",
		Stage: "entwurf", Negation: "nicht", Condition: "sofern|sobald|wenn|unter vorbehalt|mit auflagen", Hedge: "mit|aber", Or: "oder",
		VerdictLabel: "urteil|entscheidung|gesamtergebnis|gesamturteil", StatusLabel: "ergebnis|fazit", DateLabel: "datum", RoundLabel: "runde",
		TextLabel: "kriterium|kriterien|beschreibung", CheckLabel: "prüfung|verifikation", NoteLabel: "nachweis|anmerkung",
		Criteria: "akzeptanzkriterien|abnahmekriterien|erfolgskriterien", Likely: "kriterien|definition von fertig|fertig wenn",
		Scenario: "szenario", Results: "ergebnisse", Scope: "umfang",
		Cite: "kriterium", Report: "bericht", Summary: "zusammenfassung", Nothing: "keine",
		Proposal: "vertrag|vorschlag", Review: "vertragsprüfung", Grade: "bewertung|evaluierung|prüfbericht",
		Handoff: "übergabe|selbstprüfung", Progress: "fortschritt", Evaluator: "prüfer",
	}
}

func italian() language {
	return language{
		Accept: "approvato|accettato", Revise: "respinto|rifiutato|da rivedere",
		Pass: "superato|soddisfatto", Fail: "fallito|respinto",
		Partial: "parziale|parzialmente", Skipped: "in attesa|saltato", Stage: "bozza", Condition: "a condizione|purché|con riserva",
		VerdictLabel: "verdetto|decisione", StatusLabel: "stato|esito|risultato",
		TextLabel: "criteri|descrizione", CheckLabel: "verifica", NoteLabel: "evidenza",
		Criteria: "criteri di accettazione|criteri di successo", Likely: "criteri|definizione di fatto|definizione di completato", Results: "risultati", Scope: "ambito",
		StateLabel: "stato", Report: "rapporto", Summary: "riepilogo", Nothing: "nessuno", Neutral: "di",
		Proposal: "contratto", Review: "revisione del contratto", Grade: "valutazione", Reply: "revisione",
		Handoff: "autovalutazione", Evaluator: "valutatore", Generator: "generatore",
	}
}

func russian() language {
	return language{
		Accept: "одобрено|одобрен|принято|принят|согласовано|утверждено", Revise: "отклонено|отклонён|на доработку|требует доработки",
		Pass: "пройден|пройдено|выполнен|выполнено|принято", Fail: "провал|провален|провалено|отклонено|на доработку",
		Partial: "частично|условно", Skipped: "пропущено|не проверено|ожидает", Tick: "да", Cross: "нет",
		Stage: "черновик", Negation: "не", Condition: "если|при условии|с оговорками|кроме", Hedge: "с|после|но", Or: "или", Filler: "итоговый|общий",
		VerdictLabel: "вердикт|решение|итог", StatusLabel: "статус|результат", DateLabel: "дата", RoundLabel: "раунд|попытка",
		TextLabel: "критерий|критерии|описание", CheckLabel: "проверка|как проверить", NoteLabel: "доказательство|комментарий",
		Criteria: "критерии приёмки|критерии приемки|критерии успеха|критерии готовности", Likely: "критерии|определение готово|определение готовности|условия приёмки|условия приемки|условия завершения",
		Scenario: "сценарий", Results: "результаты", Issues: "замечания|проблемы",
		StateLabel: "статус", Cite: "критерий", Report: "отчёт|отчет", Summary: "резюме", Sprint: "спринт",
		Proposal: "контракт|предложение", Review: "ревью контракта", Grade: "оценка", Reply: "ревью|отзыв",
		Handoff: "самопроверка", Progress: "прогресс", Evaluator: "оценщик", Generator: "генератор", Work: "спринт",
	}
}
