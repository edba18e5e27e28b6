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
  translations:
    ko:
      name: 에이전트 신뢰 지수
      introduction: >-
        데모는 AI 에이전트가 성공할 수 있다는 것을 보여 줍니다. 이 지수는 일을 믿고 맡겨도 되는지를 공개된 근거에
        따라 예·아니요 항목으로 평가합니다. 모든 수치는 서명된 추가 전용 원장으로 다시 계산할 수 있습니다.
      coverage: >-
        이번 판은 오픈 소스 에이전트만 다루며, 대부분 코딩용입니다. 모두 저장소만 보고 채점했습니다. 제품을 실행해
        보지 않았고, 개발사에 의견을 요청하지도 않았습니다. 이번 판의 한국어 문구와 사이트 화면은 모델이 번역했습니다.
      about: |
        이 사이트에 실린 것은 에이전트 신뢰 지수의 시작판으로, 시연용입니다. 이 소개 글과 방법론의 한국어 문구는
        모델이 번역했으며, 영어 원문이 우선합니다.

        ## 채점 방법

        모델이 채점했습니다. 모델이 저장소만 보고 각 에이전트를 블라인드로 두 번 채점했습니다. 두 번의 채점은 답
        300개 중 297개에서 일치했지만(κ = 0.98), 같은 모델이 한 것이므로 이는 일관성을 보여 줄 뿐 정확성을 보여
        주지는 않습니다. 세 번째 검토에서는 답에 반론을 제기해, 두 채점이 일치했던 답 3개를 뒤집었습니다. 경계
        사례로 표시한 답 55개는 신중한 평가자라도 달리 볼 수 있는 것들입니다. 제품을 실행해 보지 않았고, 개발사에
        의견을 요청하지도 않았습니다.

        ## 운영 주체, 재원, 이해 충돌

        이 사이트의 운영자는 아직 이를 밝히지 않았습니다. 편집자가 ‘지수 설정’에서 작성할 수 있습니다.
agreement_note: >-
  Both passes were made by the same model, so their agreement shows consistency and not accuracy.
