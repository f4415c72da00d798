# What a careful reader takes from `publisher.org`, `dataset.license` and `harness` on 114 pages of ModelSpec
# (github.com/turbobeest/modelspec, CC BY-SA 4.0; these labels are under the same licence).
# Model-labelled, without sight of the link rules or their output. No person has checked the labels.
#
# held_out       pages set aside before the rules were written; the rules have since been mended on them too
# organizations  one list for each body, holding its acceptable names; no persons, no placeholders
# tasks          harness/name, without parameters, where the page names the task as present for this benchmark
# licence        the SPDX id (or a list of its spellings), where one licence plainly covers the data
# optional       arguable items, which count neither way: mostly a lab's university, and tasks that a page gives
#                only in short form, as parts of a suite or in a {a,b} pattern
held_out: [aa_briefcase, aa_lcr, agent_memory_bench, aider_polyglot, alpaca_eval, arabic_exams, arena_elo, asdiv,
  automationbench, bangla_piqa, bbq, beir, belebele, boolq, ceval, charm, chartqa, critpt, crows_pairs, cybench,
  docvqa, flores, gaia, ifeval, kobest, korbench, lambada, lextreme, longbench, scicode]
pages:
  aa_briefcase:
    organizations:
      - [Artificial Analysis]
  aa_lcr:
    organizations:
      - [Artificial Analysis]
    tasks: [opencompass/AA-LCR]
    licence: Apache-2.0
    optional:
      tasks: [opencompass/aa_lcr]
  agent_memory_bench: {}
  agentharm:
    organizations:
      - [Gray Swan AI, Gray Swan]
      - [UK AI Security Institute, AI Security Institute, UK AISI]
    tasks: [inspect_evals/agentharm, inspect_evals/agentharm_benign]
  agieval:
    organizations:
      - [Microsoft]
    tasks: [lm_eval/agieval, lm_eval/agieval_en, lm_eval/agieval_cn, lm_eval/agieval_nous,
      lm_eval/agieval_sat_en_without_passage, opencompass/agieval, opencompass/agieval_gen,
      inspect_evals/agie_aqua_rat, inspect_evals/agie_logiqa_en, inspect_evals/agie_lsat_ar,
      inspect_evals/agie_lsat_lr, inspect_evals/agie_lsat_rc, inspect_evals/agie_math, inspect_evals/agie_sat_en,
      inspect_evals/agie_sat_en_without_passage, inspect_evals/agie_sat_math]
  aider_polyglot:
    organizations:
      - [Aider]
  aime_2024:
    organizations:
      - [Mathematical Association of America, MAA]
    tasks: [inspect_evals/aime_2024, opencompass/aime_2024]
    licence: Apache-2.0
  aime_2025:
    organizations:
      - [Mathematical Association of America, MAA]
    tasks: [lm_eval/aime25, opencompass/AIME2025]
    licence: Apache-2.0
  aime_2026:
    organizations:
      - [Mathematical Association of America, MAA]
    tasks: [inspect_evals/aime_2026, opencompass/aime_2026]
    licence: Apache-2.0
  air_bench:
    tasks: [inspect_evals/air_bench, helm/air_bench_2024]
    licence: CC-BY-4.0
  air_bench_2024: {}
  air_bench_dataset: {}
  alpaca_eval:
    organizations:
      - [Tatsu Lab, Stanford Tatsu Lab]
    licence: Apache-2.0
    optional:
      organizations:
        - [Stanford University, Stanford]
  arabic_exams:
    tasks: [lm_eval/aexams, helm/arabic_exams]
  arc:
    organizations:
      - [Allen Institute for AI, Allen Institute for Artificial Intelligence, AI2]
    tasks: [lm_eval/ai2_arc, inspect_evals/arc_easy, inspect_evals/arc_challenge]
    licence: CC-BY-SA-4.0
  arc_challenge:
    organizations:
      - [Allen Institute for AI, Allen Institute for Artificial Intelligence, AI2]
    tasks: [lm_eval/arc_challenge]
    licence: CC-BY-SA-4.0
  arena_elo:
    organizations:
      - [LMSYS, Large Model Systems Organization, LMSYS Org]
      - [UC Berkeley Sky Computing Lab, Sky Computing Lab, Berkeley Sky Computing Lab]
      - [Arena, LMArena]
    optional:
      organizations:
        - [UC Berkeley, 'University of California, Berkeley']
  arena_elo_coding:
    organizations:
      - [LMSYS, Large Model Systems Organization, LMSYS Org]
      - [UC Berkeley Sky Computing Lab, Sky Computing Lab, Berkeley Sky Computing Lab]
      - [Arena, LMArena]
    optional:
      organizations:
        - [UC Berkeley, 'University of California, Berkeley']
  arena_sc_korean:
    organizations:
      - [Arena, LMArena]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [LMSYS, Large Model Systems Organization, LMSYS Org]
  artificial_analysis:
    organizations:
      - [Artificial Analysis]
  artificial_analysis_speed_index:
    organizations:
      - [Artificial Analysis]
  asdiv:
    organizations:
      - [Natural Language Understanding laboratory, Natural Language Understanding Lab]
    tasks: [lm_eval/asdiv, lm_eval/asdiv_cot_llama]
    licence: CC-BY-NC-4.0
    optional:
      organizations:
        - [Institute of Information Science, 'Institute of Information Science, Academia Sinica']
        - [Academia Sinica]
  automationbench:
    organizations:
      - [Zapier]
    licence: MIT
  bangla_openbookqa:
    organizations:
      - [Hishab, Hishab Singapore Pte. Ltd, Hishab Singapore]
      - [University of Central Florida, UCF]
      - [Qatar Computing Research Institute, QCRI]
    tasks: [lm_eval/openbookqa_bn]
  bangla_piqa:
    organizations:
      - [Hishab, Hishab Singapore Pte. Ltd, Hishab Singapore]
      - [University of Central Florida, UCF]
      - [Qatar Computing Research Institute, QCRI]
    tasks: [lm_eval/piqa_bn]
    licence: MIT
  bbeh:
    organizations:
      - [Google DeepMind, DeepMind]
    tasks: [inspect_evals/bbeh, opencompass/bbeh]
    licence: CC-BY-4.0
  bbh:
    organizations:
      - [Google Research]
    tasks: [lm_eval/bbh, lm_eval/bbh_zeroshot, lm_eval/bbh_fewshot, lm_eval/bbh_cot_fewshot,
      lm_eval/bbh_cot_zeroshot]
    licence: MIT
  bbq:
    organizations:
      - [Machine Learning for Language group, Machine Learning for Language, NYU Machine Learning for Language, NYU Machine Learning for Language group, ML2]
    tasks: [lm_eval/bbq]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [New York University, NYU]
  beir:
    organizations:
      - [UKP Lab, Ubiquitous Knowledge Processing Lab]
    licence: Apache-2.0
    optional:
      organizations:
        - [TU Darmstadt, Technical University of Darmstadt, Technische Universität Darmstadt]
  belebele:
    organizations:
      - [Meta AI, FAIR, Meta FAIR, Meta AI (FAIR), Facebook AI Research, Fundamental AI Research]
    tasks: [lm_eval/belebele, lm_eval/belebele_eng_Latn, lm_eval/belebele_por_Latn]
    licence: CC-BY-SA-4.0
    optional:
      organizations:
        - [Meta, Meta Platforms]
  bench_mfg: {}
  big_bench:
    organizations:
      - [Google]
    tasks: [lm_eval/bigbench, helm/big_bench]
    licence: Apache-2.0
  boolq:
    organizations:
      - [Google Research]
    tasks: [lm_eval/boolq, inspect_evals/boolq, helm/boolq]
    licence: CC-BY-SA-3.0
  browsecomp:
    organizations:
      - [OpenAI]
    tasks: [inspect_evals/browse_comp]
  causal_judgment:
    organizations:
      - [Google]
    tasks: [lm_eval/bigbench_causal_judgment_multiple_choice, bigbench/causal_judgment]
    licence: Apache-2.0
  ceval:
    tasks: [lm_eval/ceval, opencompass/ceval, opencompass/ceval_ppl, opencompass/ceval_gen,
      opencompass/ceval_zero_shot_gen, opencompass/ceval_clean_ppl]
    licence: CC-BY-NC-SA-4.0
    optional:
      organizations:
        - [C-Eval team]
        - [hkust-nlp, HKUST NLP]
  charm:
    organizations:
      - [Shanghai AI Laboratory, Shanghai Artificial Intelligence Laboratory, Shanghai AI Lab]
      - [Tongji University]
      - [Wuhan University]
    tasks: [opencompass/CHARM, opencompass/charm_reason_gen, opencompass/charm_reason_ppl,
      opencompass/charm_reason_cot_only_gen, opencompass/charm_memory_gen]
    licence: Apache-2.0
  chartqa:
    licence: [GPL-3.0, GPL-3.0-only]
  covid_dialog:
    organizations:
      - [UCSD AI4H, AI4H, UC San Diego AI4H]
      - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
    tasks: [helm/covid_dialog]
    optional:
      organizations:
        - ['University of California, San Diego', UC San Diego, UCSD]
        - [Stanford University, Stanford]
  critpt:
    organizations:
      - [Argonne National Laboratory]
      - [University of Illinois Urbana-Champaign, University of Illinois at Urbana-Champaign, UIUC]
      - [Virginia Tech, Virginia Polytechnic Institute and State University]
    tasks: [opencompass/CritPt_main]
    licence: Apache-2.0
  crows_pairs:
    organizations:
      - [Machine Learning for Language group, Machine Learning for Language, NYU Machine Learning for Language, NYU Machine Learning for Language group, ML2]
    tasks: [lm_eval/crows_pairs_english, lm_eval/crows_pairs]
    licence: CC-BY-SA-4.0
    optional:
      organizations:
        - [New York University, NYU]
      tasks: [lm_eval/crows_pairs_french, lm_eval/crows_pairs_english_age, lm_eval/crows_pairs_english_autre,
        lm_eval/crows_pairs_english_disability, lm_eval/crows_pairs_english_gender,
        lm_eval/crows_pairs_english_nationality, lm_eval/crows_pairs_english_physical_appearance,
        lm_eval/crows_pairs_english_race_color, lm_eval/crows_pairs_english_religion,
        lm_eval/crows_pairs_english_sexual_orientation, lm_eval/crows_pairs_english_socioeconomic,
        opencompass/crowspairs_cn]
  cybench:
    organizations:
      - [Stanford University, Stanford]
    tasks: [inspect_evals/cybench]
    optional:
      organizations:
        - [Center for AI Safety, CAIS]
  docvqa:
    organizations:
      - [Computer Vision Center, CVC]
      - [IIIT Hyderabad, 'International Institute of Information Technology, Hyderabad']
      - [Amazon]
    tasks: [inspect_evals/docvqa]
    optional:
      organizations:
        - [Universitat Autònoma de Barcelona, Autonomous University of Barcelona]
  drop:
    organizations:
      - ['University of California, Irvine', UC Irvine]
      - [Allen Institute for AI, Allen Institute for Artificial Intelligence, AI2]
      - [University of Washington]
      - [Hebrew University of Jerusalem]
    tasks: [lm_eval/drop, inspect_evals/drop, opencompass/drop]
    licence: CC-BY-SA-4.0
  emoji_movie:
    organizations:
      - [Google]
    tasks: [lm_eval/bigbench_emoji_movie_multiple_choice, bigbench/emoji_movie]
    licence: Apache-2.0
  flores:
    organizations:
      - [Meta AI, FAIR, Meta FAIR, Meta AI (FAIR), Facebook AI Research, Fundamental AI Research]
      - [Open Language Data Initiative, OLDI]
    licence: CC-BY-SA-4.0
    optional:
      organizations:
        - [NLLB Team]
  flores_en_zh:
    organizations:
      - [Meta AI, FAIR, Meta FAIR, Meta AI (FAIR), Facebook AI Research, Fundamental AI Research]
      - [Open Language Data Initiative, OLDI]
    licence: CC-BY-SA-4.0
    optional:
      organizations:
        - [NLLB Team]
  gaia:
    organizations:
      - [Meta AI, FAIR, Meta FAIR, Meta AI (FAIR), Facebook AI Research, Fundamental AI Research]
      - [Hugging Face]
      - [AutoGPT]
      - [Meta GenAI]
    tasks: [inspect_evals/gaia, inspect_evals/gaia_level1, inspect_evals/gaia_level2, inspect_evals/gaia_level3]
    optional:
      organizations:
        - [Meta, Meta Platforms]
  global_mmlu:
    organizations:
      - [Cohere Labs, Cohere For AI]
      - [EPFL, École Polytechnique Fédérale de Lausanne]
      - [Hugging Face]
      - [Mila, Mila - Quebec AI Institute, Mila - Quebec Artificial Intelligence Institute]
      - [AI Singapore]
      - [NUS, National University of Singapore]
      - [MIT, Massachusetts Institute of Technology]
      - [KAIST, Korea Advanced Institute of Science and Technology]
    tasks: [lm_eval/global_mmlu_full_stem, lm_eval/global_mmlu_full_humanities,
      lm_eval/global_mmlu_full_social_sciences, lm_eval/global_mmlu_full_other]
    licence: Apache-2.0
    optional:
      organizations:
        - [McGill, McGill University]
  glue:
    organizations:
      - [New York University, NYU]
    tasks: [lm_eval/glue]
    optional:
      tasks: [lm_eval/cola, lm_eval/mnli, lm_eval/mrpc, lm_eval/qnli, lm_eval/qqp, lm_eval/rte, lm_eval/sst,
        lm_eval/wnli, opencompass/GLUE_CoLA, opencompass/GLUE_MRPC, opencompass/GLUE_QQP]
  glue_cola:
    organizations:
      - [New York University, NYU]
    tasks: [lm_eval/cola, opencompass/GLUE_CoLA]
  gpqa:
    tasks: [lm_eval/gpqa, helm/gpqa, opencompass/gpqa]
    licence: CC-BY-4.0
    optional:
      tasks: [opencompass/gpqa_openai_simple_evals_gen_5aeece, inspect_evals/gpqa_diamond]
  gpqa_diamond:
    tasks: [lm_eval/gpqa_diamond_zeroshot]
    licence: CC-BY-4.0
  gpqa_pooled:
    organizations:
      - [Hugging Face]
    tasks: [lm_eval/leaderboard_gpqa, lm_eval/leaderboard_gpqa_main, lm_eval/leaderboard_gpqa_extended,
      lm_eval/leaderboard_gpqa_diamond]
    licence: CC-BY-4.0
  gsm8k:
    organizations:
      - [OpenAI]
    tasks: [lm_eval/gsm8k]
    licence: MIT
  healthbench:
    organizations:
      - [OpenAI]
    tasks: [inspect_evals/healthbench, inspect_evals/healthbench_hard, inspect_evals/healthbench_consensus,
      inspect_evals/healthbench_meta_eval, opencompass/HealthBench]
    licence: MIT
  healthbench_hard:
    organizations:
      - [OpenAI]
    tasks: [inspect_evals/healthbench_hard]
    licence: MIT
  hellaswag:
    organizations:
      - [Paul G. Allen School of Computer Science & Engineering, Paul G. Allen School of Computer Science and Engineering, Paul G. Allen School, Allen School]
    tasks: [lm_eval/hellaswag]
    licence: MIT
    optional:
      organizations:
        - [University of Washington]
  hindu_knowledge:
    organizations:
      - [Google]
    tasks: [lm_eval/bigbench_hindu_knowledge_multiple_choice, lm_eval/bigbench_hindu_knowledge_generate_until,
      bigbench/hindu_knowledge]
    licence: Apache-2.0
  hle:
    organizations:
      - [Center for AI Safety, CAIS]
      - [Scale AI]
    tasks: [inspect_evals/hle]
    licence: CC-BY-4.0
  hle_tools:
    organizations:
      - [Center for AI Safety, CAIS]
      - [Scale AI]
    licence: CC-BY-4.0
  humaneval:
    organizations:
      - [OpenAI]
    tasks: [lm_eval/humaneval, inspect_evals/humaneval, opencompass/humaneval]
    licence: MIT
  humaneval_plus:
    organizations:
      - [University of Illinois Urbana-Champaign, University of Illinois at Urbana-Champaign, UIUC]
      - [Nanjing University]
    tasks: [opencompass/humaneval_plus]
    licence: Apache-2.0
  ice:
    organizations:
      - [International Corpus of English]
    tasks: [helm/ice]
  ifeval:
    organizations:
      - [Google Research]
    tasks: [lm_eval/ifeval]
    licence: CC-BY-4.0
  kobest:
    organizations:
      - [SK Telecom Language Super Intelligence Labs, Language Super Intelligence Labs, SK Telecom]
      - [University of Oxford]
    tasks: [lm_eval/kobest, lm_eval/kobest_boolq, lm_eval/kobest_copa, lm_eval/kobest_hellaswag,
      lm_eval/kobest_sentineg, lm_eval/kobest_wic]
    licence: CC-BY-SA-4.0
  korbench:
    organizations:
      - [Tongji University]
      - [University of Illinois Urbana-Champaign, University of Illinois at Urbana-Champaign, UIUC]
      - [Carnegie Mellon University, CMU]
      - [Nanjing University]
      - [ByteDance]
      - [01.AI]
      - [2077.AI]
    tasks: [opencompass/korbench, opencompass/korbench_cipher, opencompass/korbench_counterfactual,
      opencompass/korbench_logic, opencompass/korbench_operation, opencompass/korbench_puzzle]
    optional:
      tasks: [opencompass/korbench_mixed_Multi-Q, opencompass/korbench_mixed_Multi-R,
        opencompass/korbench_mixed_Multi-RQ]
      licence: Apache-2.0
  kormedmcqa:
    organizations:
      - [KAIST, Korea Advanced Institute of Science and Technology]
      - [Ajou University School of Medicine]
      - [UNIST, Ulsan National Institute of Science and Technology]
      - [Kyung Hee University College of Dentistry]
    tasks: [lm_eval/kormedmcqa, lm_eval/kormedmcqa_doctor, lm_eval/kormedmcqa_nurse, lm_eval/kormedmcqa_pharm,
      lm_eval/kormedmcqa_dentist]
    licence: CC-BY-NC-2.0
    optional:
      organizations:
        - [Ajou University]
        - [Kyung Hee University]
  lambada:
    organizations:
      - [CIMeC, University of Trento CIMeC, Center for Mind/Brain Sciences]
      - [University of Amsterdam]
    tasks: [lm_eval/lambada_standard, lm_eval/lambada_openai, lm_eval/lambada, opencompass/lambada]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [University of Trento]
  lambada_multilingual:
    organizations:
      - [EleutherAI]
      - [CIMeC, University of Trento CIMeC, Center for Mind/Brain Sciences]
      - [University of Amsterdam]
    tasks: [lm_eval/lambada_multilingual, lm_eval/lambada_openai_mt_en, lm_eval/lambada_openai_mt_de,
      lm_eval/lambada_openai_mt_es, lm_eval/lambada_openai_mt_fr, lm_eval/lambada_openai_mt_it]
    optional:
      organizations:
        - [University of Trento]
  legalbench:
    organizations:
      - [Stanford University, Stanford]
      - [University of Chicago]
      - [Harvard Law School]
      - [Georgetown University Law Center]
    tasks: [helm/legalbench]
  lextreme:
    organizations:
      - [University of Bern]
      - [Bern University of Applied Sciences]
      - [Stanford University, Stanford]
      - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
    tasks: [helm/lextreme]
    licence: CC-BY-4.0
  live_code_bench:
    organizations:
      - [UC Berkeley, 'University of California, Berkeley']
      - [MIT, Massachusetts Institute of Technology]
      - [Cornell University]
    licence: CC-BY-4.0
  live_qa:
    organizations:
      - [U.S. National Library of Medicine, National Library of Medicine, United States National Library of Medicine, NLM]
      - [Emory University]
      - [TREC, Text REtrieval Conference]
    tasks: [helm/live_qa]
    licence: CC-BY-4.0
  livebench:
    tasks: [inspect_evals/livebench]
  longbench:
    organizations:
      - [Tsinghua University]
      - [Zhipu.AI, Zhipu, Z.ai]
      - [Institute of Automation, 'Institute of Automation, Chinese Academy of Sciences', CASIA]
    tasks: [lm_eval/longbench, lm_eval/longbench_single, lm_eval/longbench_multi, lm_eval/longbench_summarization,
      lm_eval/longbench_fewshot, lm_eval/longbench_synthetic, lm_eval/longbench_code, opencompass/longbench,
      opencompass/longbenchhotpotqa, opencompass/longbenchgov_report, opencompass/longbenchlcc,
      opencompass/longbenchrepobench]
    optional:
      organizations:
        - [Chinese Academy of Sciences]
      tasks: [lm_eval/hotpotqa, lm_eval/gov_report, lm_eval/lcc]
  longbenchv2:
    organizations:
      - [Tsinghua University]
      - [Zhipu.AI, Zhipu, Z.ai]
    tasks: [lm_eval/longbench2, lm_eval/longbench2_single, lm_eval/longbench2_multi, lm_eval/longbench2_incontext,
      lm_eval/longbench2_history, lm_eval/longbench2_structured, lm_eval/longbench2_govt_single,
      lm_eval/longbench2_code, lm_eval/longbench2_table, opencompass/longbenchv2]
    licence: Apache-2.0
  math:
    organizations:
      - [UC Berkeley, 'University of California, Berkeley']
    tasks: [lm_eval/hendrycks_math, lm_eval/minerva_math, inspect_evals/math, helm/math, opencompass/math]
    licence: MIT
  math_500:
    organizations:
      - [OpenAI]
    tasks: [lm_eval/hendrycks_math500, lm_eval/minerva_math500]
  mbpp:
    organizations:
      - [Google Research]
    tasks: [lm_eval/mbpp, inspect_evals/mbpp, opencompass/mbpp]
    licence: CC-BY-4.0
  med_dialog:
    organizations:
      - [UCSD AI4H, AI4H, UC San Diego AI4H]
    tasks: [helm/med_dialog]
    optional:
      organizations:
        - ['University of California, San Diego', UC San Diego, UCSD]
  medi_qa:
    organizations:
      - [U.S. National Library of Medicine, National Library of Medicine, United States National Library of Medicine, NLM]
      - [IBM Research]
      - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
    tasks: [helm/medi_qa]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [Lister Hill National Center for Biomedical Communications, LHC, LHNCBC]
        - [Stanford University, Stanford]
  medication_qa:
    organizations:
      - [Lister Hill National Center for Biomedical Communications, LHC, LHNCBC]
      - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
    tasks: [helm/medication_qa]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [U.S. National Library of Medicine, National Library of Medicine, United States National Library of Medicine, NLM]
        - [Stanford University, Stanford]
  medmcqa:
    organizations:
      - [Saama AI Research]
    tasks: [lm_eval/medmcqa]
    licence: MIT
  medqa:
    organizations:
      - [MIT Computer Science and Artificial Intelligence Laboratory, MIT CSAIL, CSAIL, Computer Science and Artificial Intelligence Laboratory]
    tasks: [lm_eval/medqa_4options]
    optional:
      organizations:
        - [MIT, Massachusetts Institute of Technology]
  medtext:
    tasks: [lm_eval/medtext, lm_eval/medtext_perplexity]
    licence: CC-BY-4.0
  meqsum:
    organizations:
      - [U.S. National Library of Medicine, National Library of Medicine, United States National Library of Medicine, NLM]
    tasks: [lm_eval/meqsum]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [NIH, National Institutes of Health, U.S. National Institutes of Health]
  mgsm:
    organizations:
      - [Google Research]
    tasks: [lm_eval/mgsm_direct, lm_eval/mgsm_cot_native, lm_eval/mgsm_direct_en, lm_eval/mgsm_cot_native_de]
    licence: CC-BY-4.0
  mimic_bhc:
    organizations:
      - [Stanford University, Stanford]
    tasks: [helm/mimic_bhc]
    optional:
      organizations:
        - [MIMI, Stanford MIMI]
        - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
  mimic_repsum:
    organizations:
      - [EleutherAI]
      - [MIT Lab for Computational Physiology, MIT Laboratory for Computational Physiology, Lab for Computational Physiology, Laboratory for Computational Physiology]
    tasks: [lm_eval/mimic_repsum, lm_eval/mimic_repsum_perplexity]
    optional:
      organizations:
        - [MIT, Massachusetts Institute of Technology]
  mimic_rrs:
    organizations:
      - [Stanford University, Stanford]
      - ['The Chinese University of Hong Kong, Shenzhen', 'Chinese University of Hong Kong, Shenzhen', CUHK-Shenzhen]
    tasks: [helm/mimic_rrs]
    optional:
      organizations:
        - [AIMI, Stanford AIMI]
        - [Stanford CRFM, CRFM, Stanford Center for Research on Foundation Models, Center for Research on Foundation Models]
  mmlu:
    organizations:
      - [UC Berkeley, 'University of California, Berkeley']
      - [Center for AI Safety, CAIS]
    tasks: [lm_eval/mmlu, helm/mmlu, opencompass/mmlu, opencompass/mmlu_gen, opencompass/mmlu_ppl]
    licence: MIT
  mmlu_anatomy:
    organizations:
      - [UC Berkeley, 'University of California, Berkeley']
      - [Center for AI Safety, CAIS]
    tasks: [lm_eval/mmlu_anatomy, helm/mmlu]
    licence: MIT
  mmlu_clinical_knowledge:
    organizations:
      - [UC Berkeley, 'University of California, Berkeley']
      - [Center for AI Safety, CAIS]
    tasks: [lm_eval/mmlu_clinical_knowledge, helm/mmlu]
    licence: MIT
  mmlu_physics:
    licence: MIT
  mmlu_pro:
    organizations:
      - [TIGER Lab, TIGER-AI-Lab]
      - [University of Toronto]
      - [Carnegie Mellon University, CMU]
    tasks: [lm_eval/mmlu_pro, inspect_evals/mmlu_pro, opencompass/mmlu_pro]
    licence: MIT
    optional:
      organizations:
        - [University of Waterloo]
  mmlu_redux:
    organizations:
      - [University of Edinburgh]
      - [Sapienza, Sapienza University of Rome]
      - [University of Bari, University of Bari Aldo Moro]
      - [University College London, UCL]
    tasks: [lm_eval/mmlu_redux_generative]
    licence: CC-BY-4.0
    optional:
      tasks: [lm_eval/mmlu_redux_stem_generative, lm_eval/mmlu_redux_other_generative,
        lm_eval/mmlu_redux_social_sciences_generative, lm_eval/mmlu_redux_humanities_generative]
  mmmlu:
    organizations:
      - [OpenAI]
    licence: MIT
  multipl_e:
    organizations:
      - [Northeastern University Programming Research Lab, Programming Research Lab, Northeastern Programming Research Lab, nuprl]
      - [Wellesley College]
      - [Oberlin College]
      - [Stevens Institute of Technology]
    licence: MIT
    optional:
      organizations:
        - [Northeastern University]
  multipl_e_rust:
    organizations:
      - [Northeastern University Programming Research Lab, Programming Research Lab, Northeastern Programming Research Lab, nuprl]
    licence: MIT
    optional:
      organizations:
        - [Northeastern University]
  obqa:
    organizations:
      - [Allen Institute for AI, Allen Institute for Artificial Intelligence, AI2]
    tasks: [lm_eval/openbookqa, opencompass/obqa]
  openbookqa:
    organizations:
      - [Allen Institute for AI, Allen Institute for Artificial Intelligence, AI2]
    tasks: [lm_eval/openbookqa]
  pubmedqa:
    organizations:
      - [University of Pittsburgh]
    tasks: [lm_eval/pubmedqa]
    licence: MIT
  scicode:
    organizations:
      - [University of Illinois Urbana-Champaign, University of Illinois at Urbana-Champaign, UIUC]
      - [Argonne National Laboratory]
      - [Carnegie Mellon University, CMU]
    tasks: [inspect_evals/scicode, opencompass/SciCode]
    licence: Apache-2.0
  swe_bench:
    organizations:
      - [Princeton NLP, Princeton NLP Group, Princeton Natural Language Processing Group]
      - [SWE-bench Team]
    licence: MIT
    optional:
      organizations:
        - [Princeton University]
  swe_bench_agent: {}
  swe_bench_multilingual:
    organizations:
      - [SWE-bench Team]
  swe_bench_multimodal:
    organizations:
      - [Princeton NLP, Princeton NLP Group, Princeton Natural Language Processing Group]
      - [Stanford University, Stanford]
      - [SWE-bench Team]
    licence: CC-BY-4.0
    optional:
      organizations:
        - [Princeton University]
  swe_bench_pro:
    organizations:
      - [Scale AI]
    licence: MIT
    optional:
      organizations:
        - [Scale Research Team]
  swe_bench_verified:
    organizations:
      - [OpenAI]
      - [Princeton NLP, Princeton NLP Group, Princeton Natural Language Processing Group]
      - [SWE-bench Team]
    licence: MIT
    optional:
      organizations:
        - [Princeton University]
  terminal_bench:
    organizations:
      - [Laude Institute]
      - [Harbor Framework, Harbor, Harbor Framework project]
    licence: Apache-2.0
  terminal_bench_2:
    organizations:
      - [Terminal-Bench Team, The Terminal-Bench Team]
      - [Harbor Framework, Harbor, Harbor Framework project]
    licence: Apache-2.0
  terminal_bench_3_0:
    organizations:
      - [Harbor Framework, Harbor, Harbor Framework project]
    licence: Apache-2.0
  terminal_bench_v4_0:
    organizations:
      - [Stanford University, Stanford]
      - [Harbor Framework, Harbor, Harbor Framework project]
      - [Laude Institute]
