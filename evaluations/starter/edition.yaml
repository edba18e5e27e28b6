profile:
  name: Agent Trust Index
  introduction: >-
    A demo shows that an AI agent can succeed; this index grades whether you can trust it to act for you, on
    yes-or-no checks with public evidence. Every number can be recomputed from a signed, append-only ledger.
  coverage: >-
    This edition covers open-source agents only, most of them for coding. Each was graded from its repository
    alone: no product was run, and no maker has been asked to comment.
  about: |
    This site shows the starter edition of the Agent Trust Index, which is a demonstration.

    ## How it was graded

    It is model-labelled. A model graded each agent twice, blind, from its repository alone. The two passes agreed
    on 297 of 300 answers (κ = 0.98), but they were the same model, so that shows consistency and not accuracy.
    A third pass contested the answers, and overturned three on which both had agreed. The 55 answers marked as
    close calls are ones on which a careful grader might differ. No product was run, and no maker has been asked
    to comment.

    ## Who runs it, funding and conflicts of interest

    The operator of this site has not yet stated these. An editor can do so under Index settings.
agreement_note: >-
  Both passes were made by the same model, so their agreement shows consistency and not accuracy.
