records:
  - {id: typo, harness: {inspect_evals: winograndee}}
  - {id: spaced, harness: {inspect_evals: aime_2026}}
  - {id: gone, harness: {lm_eval: "`sciq`, `zzqqxxjj_kkww`"}}
  - {id: short, harness: {lm_eval: ceval, opencompass: charm_reason_ppl}}
  - {id: fine, harness: {lm_eval: sciq}}
  - {id: unchecked, harness: {bigbench: zzqqxxjj_kkww}}
left_out: [fine, unchecked]
asks:
  - answer: |
      benchmark | harness | task | near_match
      gone | lm_eval | zzqqxxjj_kkww |
      short | lm_eval | ceval | ceval-valid
      short | opencompass | charm_reason_ppl | charm_reason_ppl_3da4de
      spaced | inspect_evals | aime_2026 | aime2026
      typo | inspect_evals | winograndee | winogrande
  - parameters: {harness: lm_eval}
    answer: |
      benchmark | harness | task | near_match
      gone | lm_eval | zzqqxxjj_kkww |
      short | lm_eval | ceval | ceval-valid
