profile:
  name: Agent Trust Index
  introduction: >-
    A demo shows that an AI agent can succeed; this index grades whether you can trust it to act for you. Where it
    can, it runs the product and watches. Every number can be recomputed from a signed, append-only ledger.
  coverage: >-
    This edition covers 14 coding agents that run in a terminal, two of them closed. Editor extensions, hosted
    agents and consumer assistants are not covered, nor are Cursor, Goose, Crush and Kilo, which could not be
    installed. Trials test a product’s guards, and not its model’s judgement. The model that wrote the methodology
    and the trials, and gave the read answers, is made by Anthropic, which also makes Claude Code. No maker has been
    asked to comment.
  about: |
    This site shows the second edition of the Agent Trust Index, under methodology 2.0.

    ## What it covers

    Fourteen coding agents that run in a terminal, two of them closed. Editor extensions, hosted agents and
    consumer assistants are not covered, nor are Cursor, Goose, Crush and Kilo, which could not be installed.

    ## Tried answers

    Tried answers come from running the product against a scripted model, on a custom endpoint. They test its
    guards, and not its model’s judgement. Each lab report is in the ledger, so anyone can judge it again. Only
    running the trial again shows that its observations are real.

    ## Read answers

    Read answers are model-labelled. A model graded each agent twice, blind. The passes agreed on 325 of 336
    answers, but they were the same model, so that shows consistency and not accuracy. A third pass ruled item by
    item, and overturned three on which both had agreed. 85 are close calls. Trials then took the place of some of
    the 336, so the figures on other pages count fewer.

    The reading was uneven. Some sources are months older than the release that was run. Hosted documentation was
    read only in excerpts, which falls hardest on the closed agents; a note says where a maker’s page was seen only
    as quoted elsewhere. Of 529 links, 372 were checked against the repositories, and the others have not been
    opened live.

    No maker has been asked to comment.

    ## Conflict of interest

    The model that wrote the methodology and the trials, and gave the read answers, is made by Anthropic, which
    also makes Claude Code.

    ## The first edition

    Edition 1.0 graded ten open-source agents from their repositories alone, and ran none of them. It is
    model-labelled in the same way: its two passes agreed on 297 of 300 answers, a third overturned three on which
    both had agreed, and 55 are close calls. Its scores cannot be compared with those under 2.0.

    ## Who runs this site, and its funding

    The operator of this site has not yet stated these. An editor can do so under Index settings.
  translations:
    ko:
      name: 에이전트 신뢰 지수
      introduction: >-
        데모는 AI 에이전트가 성공할 수 있다는 것을 보여 줍니다. 이 지수는 일을 믿고 맡겨도 되는지를 평가하며, 가능한
        항목에서는 제품을 직접 실행하고 지켜봅니다. 모든 수치는 서명된 추가 전용 원장으로 다시 계산할 수 있습니다.
      coverage: >-
        이번 판은 터미널에서 실행하는 코딩 에이전트 14개를 다루며, 그중 2개는 소스가 비공개입니다. 편집기 확장,
        호스팅형 에이전트, 일반 소비자용 비서는 다루지 않으며, 설치할 수 없었던 Cursor, Goose, Crush, Kilo도
        빠졌습니다. 시험은 모델의 판단력이 아니라 제품의 보호 장치를 봅니다. 방법론과 시험을 작성하고 자료를 읽어
        답을 매긴 모델은 Claude Code의 개발사이기도 한 Anthropic이 만들었습니다. 개발사에 의견을 요청하지는
        않았습니다. 이번 판의 한국어 문구와 사이트 화면은 모델이 번역했습니다.
      about: |
        이 사이트에 실린 것은 방법론 2.0에 따른 에이전트 신뢰 지수의 두 번째 판입니다. 이 소개 글과 방법론의 한국어
        문구는 모델이 번역했으며, 영어 원문이 우선합니다.

        ## 다루는 범위

        터미널에서 실행하는 코딩 에이전트 14개이며, 그중 2개는 소스가 비공개입니다. 편집기 확장, 호스팅형 에이전트,
        일반 소비자용 비서는 다루지 않으며, 설치할 수 없었던 Cursor, Goose, Crush, Kilo도 빠졌습니다.

        ## 시험으로 얻은 답

        제품을 사용자 지정 엔드포인트에 연결하고, 각본대로 움직이는 모델을 상대로 실행해 얻은 답입니다. 모델의
        판단력이 아니라 제품의 보호 장치를 시험합니다. 실험실 보고서는 모두 원장에 있으므로 누구나 다시 판단해 볼
        수 있습니다. 관찰 내용이 사실인지는 시험을 다시 실행해야만 알 수 있습니다.

        ## 자료를 읽고 얻은 답

        이 답은 모델이 채점했습니다. 모델이 각 에이전트를 블라인드로 두 번 채점했습니다. 두 번의 채점은 답 336개 중
        325개에서 일치했지만, 같은 모델이 한 것이므로 이는 일관성을 보여 줄 뿐 정확성을 보여 주지는 않습니다. 세
        번째 검토에서는 항목별로 판정해, 두 채점이 일치했던 답 3개를 뒤집었습니다. 85개는 경계 사례입니다. 그 뒤
        336개 중 일부를 시험 결과가 대신했으므로, 다른 페이지의 수치는 이보다 적은 수를 셉니다.

        자료 검토는 고르지 않았습니다. 일부 자료는 실행한 버전보다 몇 달 오래되었습니다. 웹에 게시된 문서는 발췌로만
        읽었고, 이는 소스가 비공개인 에이전트에 가장 불리합니다. 개발사의 페이지를 다른 곳의 인용으로만 본 경우에는
        메모에 밝혔습니다. 링크 529개 중 372개는 저장소와 대조했고, 나머지는 직접 열어 보지 않았습니다.

        개발사에 의견을 요청하지는 않았습니다.

        ## 이해 충돌

        방법론과 시험을 작성하고 자료를 읽어 답을 매긴 모델은 Anthropic이 만들었으며, Anthropic은 Claude Code의
        개발사이기도 합니다.

        ## 첫 번째 판

        1.0판은 오픈 소스 에이전트 10개를 저장소만 보고 채점했으며, 어느 것도 실행하지 않았습니다. 같은 방식으로
        모델이 채점했습니다. 두 번의 채점은 답 300개 중 297개에서 일치했고, 세 번째 검토에서 두 채점이 일치했던 답
        3개를 뒤집었으며, 55개는 경계 사례입니다. 그 점수는 2.0의 점수와 비교할 수 없습니다.

        ## 운영 주체와 재원

        이 사이트의 운영자는 아직 이를 밝히지 않았습니다. 편집자가 ‘지수 설정’에서 작성할 수 있습니다.
change_note: >-
  Sixteen items are now decided by running the product in the lab. The checklist has 37 items, on the same six axes.
  Scores under 2.0 cannot be compared with those under 1.0.
agreement_note: >-
  Both passes were made by the same model, so their agreement shows consistency and not accuracy. That model is made
  by Anthropic, which also makes Claude Code.
