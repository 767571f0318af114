name: Japanese
characters_per_second: 8
decimal_mark: "."
thousands_mark: ","
# Kana, 々〆〇 and kanji.
unspaced_letters: '\u3041-\u30ff\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af'
plural_endings: []

phrases:
  confirm: [
    実行して, 実行してください, 実行して下さい, じっこうして, じっこうしてください,
    じっこうして下さい, 実効して, 実効してください]
  cancel: [
    やめて, 止めて, とめて, やめる, やめとく, やめておく, やめます, やめ, 辞めて, キャンセル,
    キャンセルして, 取り消して, 取消して, とりけして, 取り消し, とりけし, 待って, まって,
    ストップ, 中止, 中止して, ちゅうし, いいえ, いや, ううん, だめ, 駄目, 違う, ちがう,
    違います, 実行しないで, じっこうしないで, しないで, やっぱりいい, やっぱいい,
    やっぱりなし, やっぱなし, 今のなし, なんでもない, 何でもない, 間違えた, まちがえた,
    それじゃない]
  halt: [止めて, とめて, ストップ, やめて]
  put_back: [戻して, もどして, 元に戻して, もとに戻して]
  emphasis: [今すぐ, いますぐ, すぐ, すぐに, そのまま, それで]
  near_misses: [
    やって, やっちゃって, それやって, 実行, じっこう, 実効, 実行する, 実行します, 実行しろ,
    実行しちゃって, 確定, 決定,
    確認, それで, それでいい, そうして]
  repeat: [
    え, えっ, 何, なに, なんて, 何て, 何ですか, なんですか, なんて言った, 何て言った, もう一度, もう一回,
    もういちど, もう1回, もう一度言って, もう一回言って, 繰り返して, 聞こえなかった]
  which: [
    どれ, どれですか, どれのこと, どれを, どれとどれ, どの照明, どの電気, どのライト, どの機器, どこの,
    どのカーテン, どの部屋, 名前を言って]
  agreement: [
    はい, うん, ええ, そう, そうです, いいよ, いいです, いいですよ, オーケー, オッケー,
    了解, りょうかい, わかった, 分かった, わかりました, どうぞ, もちろん, 大丈夫,
    お願いします, おねがいします, お願い, おねがい, よろしく, よろしくお願いします]
  politeness: [
    ください, 下さい, お願いします, おねがいします, お願い, おねがい, ありがとう,
    ありがとうございます]
  hesitation: [あ, あっ, えっと, ええと, やっぱり, やっぱ, ちょっと, ごめん]
  noise: [ご視聴ありがとうございました, ありがとうございます, ありがとうございました]
  wake_words: [オーケーナブ, オッケーナブ, OKナブ, ヘイジャービス, ジャービス, アレクサ, ヘイマイクロフト]

speech:
  gap: ""
  lists:
    and: [、, と]
    or: [、, と]
    together: [、, 、]
    clauses: [、, 、]
  more: {and: "{items}、ほか{count}台", or: "{items}、ほか{count}台"}
  name: [["", "{name}"]]
  place: [["", "{name}"]]
  # Names in Latin letters keep their case.
  proper_name: ""
  common_words: ""
  noun_endings: {}
  after_room: "(?:の|\\s+|(?=照明|電気|ライト|エアコン|カーテン|テレビ))(?![と\\d])(\\S{2}.*)"
  named: {scene: "シーン「{name}」", script: "スクリプト「{name}」", person: "{name}"}
  in_place: "{place}の{things}"
  of_room: "{room}の{kind}"
  in_rooms: "{count}部屋の{things}"
  in_home: "家じゅうの{things}"
  excluding: "{exceptions}を除いて、{plan}"
  counted: "{kind}{count}{unit}"
  counters: {cover: 枚, door: か所, window: か所, lock: か所, other: 台}
  with_unexposed: "{things}（非公開の{kind}{count}台を含む）"
  with_unlisted: "{things}（非公開の機器も含むグループの中身すべて）"
  kinds:
    light: 照明
    switch: スイッチ
    fan: ファン
    cover: カーテン
    climate: 空調機器
    media_player: プレーヤー
    vacuum: 掃除機
    scene: シーン
    script: スクリプト
    lock: 鍵
    door: ドア
    window: 窓
    temperature: 温度計
    humidity: 湿度計
    weather: 天気予報
    list: リスト
    other: 機器
  classes:
    cover: {blind: ブラインド, shade: シェード, shutter: シャッター, awning: 日よけ}
    media_player: {tv: テレビ, speaker: スピーカー}
  # The first two are stems, which join into one sentence. The reply adds ます or ました.
  verbs:
    "on": ["{things}を{mode}つけ", "{things}を{mode}つけ", "{mode}{things}オン"]
    "off": ["{things}を消し", "{things}を消し", "{things}オフ"]
    set: ["{things}を{mode}{settings}にし", "{things}を{mode}{settings}にし", "{things}を{mode}{settings}に"]
    set_while_off: [
      "{things}をオフのまま{settings}にし", "{things}をオフのまま{settings}にし", "{things}をオフのまま{settings}に"]
    open: ["{things}を開け", "{things}を開け始め", "{things}を開ける"]
    close: ["{things}を閉め", "{things}を閉め始め", "{things}を閉める"]
    play: ["{things}を再生し", "{things}を再生し", "{things}を再生"]
    pause: ["{things}を一時停止し", "{things}を一時停止し", "{things}を一時停止"]
    stop: ["{things}を止め", "{things}を止め", "{things}を停止"]
    next: ["{things}を次の曲にし", "{things}を次の曲にし", "{things}を次の曲に"]
    previous: ["{things}を前の曲にし", "{things}を前の曲にし", "{things}を前の曲に"]
    mute: ["{things}をミュートし", "{things}をミュートし", "{things}をミュート"]
    unmute: ["{things}のミュートを解除し", "{things}のミュートを解除し", "{things}のミュート解除"]
    start: ["{things}を動かし", "{things}を動かし", "{things}をスタート"]
    dock: ["{things}を充電台に戻し", "{things}を充電台に向かわせ", "{things}を充電台へ"]
    activate: ["{things}にし", "{things}にし", "{things}に切り替え"]
    run: ["{things}を開始し", "{things}を開始し", "{things}を開始"]
    restore: ["{things}を元に戻し", "{things}を元に戻し", "{things}を元に戻す"]
  in_mode: "{value}で"
  pronoun: ""
  settings:
    brightness: ["明るさ{value}%", "{value}%"]
    dimmer: "{value}%暗め"
    brighter: "{value}%明るめ"
    color: "{value}"
    kelvin: "{value}ケルビン"
    warmer: "{value}ケルビン暖色寄り"
    cooler: "{value}ケルビン寒色寄り"
    position: "{value}%開いた状態"
    speed: "風量{value}%"
    volume: "音量{value}%"
    quieter: "{value}%小さい音"
    louder: "{value}%大きい音"
    mode: "{value}"
    temperature: "{value}度"
    low: "下限{value}度"
    high: "上限{value}度"
    colder: "{value}度低め"
    hotter: "{value}度高め"
  words: {
    "on": オン, "off": オフ, heat: 暖房, cool: 冷房, auto: 自動, heat_cool: 自動,
    any_mode: 前回または標準のモード,
    dry: 除湿, fan_only: 送風, red: 赤, blue: 青, green: 緑, yellow: 黄色, white: 白,
    orange: オレンジ, pink: ピンク, purple: 紫, violet: すみれ色, brown: 茶色,
    cyan: シアン, magenta: マゼンタ, turquoise: ターコイズ, lightblue: 水色,
    skyblue: 空色, gold: 金色, silver: 銀色, gray: 灰色, navy: 紺色, indigo: 藍色,
    lime: ライム色, yellowgreen: 黄緑, lavender: ラベンダー色, teal: 青緑,
    sunny: 晴れ, clear-night: 晴れ, cloudy: くもり, partlycloudy: 晴れ時々くもり,
    rainy: 雨, pouring: 大雨, snowy: 雪, snowy-rainy: みぞれ, fog: 霧, hail: ひょう,
    lightning: 雷, lightning-rainy: 雷雨, windy: 強風, windy-variant: 強風,
    exceptional: 荒天, playing: 再生中, paused: 一時停止中, idle: 待機中,
    buffering: 読み込み中, standby: 待機中, cleaning: 掃除中, returning: 充電台に戻る途中,
    mowing: 芝刈り中, active: 作動中, eco: エコ, unknown: 不明, lightgreen: 薄緑, lightpink: 薄いピンク,
    darkblue: 濃い青, darkgreen: 深緑, darkred: 濃い赤, hotpink: 濃いピンク, royalblue: ロイヤルブルー,
    crimson: 深紅, aquamarine: アクアマリン, peachpuff: ピーチ, plum: プラム, beige: ベージュ,
    coral: コーラル, salmon: サーモンピンク, maroon: えび茶色}
  predicates:
    "on": ついています
    "off": 消えています
    open: 開いています
    closed: 閉まっています
    opening: 開いているところです
    closing: 閉まっているところです
    locked: 施錠されています
    unlocked: 解錠されています
    locking: 施錠しているところです
    unlocking: 解錠しているところです
    jammed: 引っかかっています
    unavailable: 応答がありません
    unknown: 状態がわかりません
    docked: 充電台にあります
    error: エラーになっています
  predicates_of:
    person: {home: 家にいます, not_home: 外出中です, "": "{value}にいます"}
    device_tracker: {home: 家にあります, not_home: 家の外にあります, "": "{value}にあります"}
    todo: {"0": 空です}
    scene: {unknown: まだ使われていません}
    climate: {
      heat: 暖房になっています, cool: 冷房になっています, dry: 除湿になっています, fan_only: 送風になっています,
      auto: 自動になっています, heat_cool: 自動になっています}
    sun: {above_horizon: 出ています, below_horizon: 沈んでいます}
    update: {"on": 更新できます, "off": 最新です}
    switch: &on_or_off {"on": オンです, "off": オフです}
    binary_sensor: *on_or_off
    input_boolean: *on_or_off
    automation: *on_or_off
    script: {"on": 動いています, "off": 止まっています}
    alarm_control_panel:
      disarmed: 解除されています
      armed_home: 在宅モードで警戒中です
      armed_away: 外出モードで警戒中です
      armed_night: 夜間モードで警戒中です
      armed_vacation: 休暇モードで警戒中です
      armed_custom_bypass: 一部だけ警戒中です
      arming: 警戒を始めるところです
      disarming: 解除しているところです
      pending: まもなく作動します
      triggered: 作動しています
    binary_sensor.motion: {"on": 動きを検知しています, "off": 動きを検知していません}
    binary_sensor.occupancy: &presence {"on": 人を検知しています, "off": 人を検知していません}
    binary_sensor.presence: *presence
    binary_sensor.moisture: {"on": 水を検知しています, "off": 水を検知していません}
    binary_sensor.smoke: {"on": 煙を検知しています, "off": 煙を検知していません}
    binary_sensor.gas: {"on": ガスを検知しています, "off": ガスを検知していません}
    binary_sensor.carbon_monoxide: {"on": 一酸化炭素を検知しています, "off": 一酸化炭素を検知していません}
    binary_sensor.battery: {"on": 残りわずかです, "off": 十分あります}
    binary_sensor.battery_charging: {"on": 充電中です, "off": 充電していません}
    binary_sensor.connectivity: {"on": 接続されています, "off": 接続されていません}
    binary_sensor.plug: {"on": つながっています, "off": 抜けています}
    binary_sensor.problem: {"on": 異常を検知しています, "off": 正常です}
    binary_sensor.running: {"on": 動いています, "off": 止まっています}
  predicate: "{value}です"
  moment: "{year}年{month}{day}日の{half_day}{hour}時{minute}分"
  languages: {en: 英語, ja: 日本語}
  items: "{count}件"
  measure: {"°C": "{value}度", "°F": "華氏{value}度", "": "{value}{unit}"}
  scales: {celsius: "摂氏{value}度", fahrenheit: "華氏{value}度"}
  units: {hours: "{count}時間", minutes: "{count}分", seconds: "{count}秒"}
  half_days: [午前, 午後]
  clock_hours: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
  weekdays: [月曜日, 火曜日, 水曜日, 木曜日, 金曜日, 土曜日, 日曜日]
  months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]
  claim: >-
    (つけ|点け|消し|開け|閉め|止め|(設定|変更|調整|実行|完了|追加|予約|オンに|オフに|暗く|明るく)(し|いたし))(ました|ますね|ておきま)|^(はい、?)?(完了|できました|やりました)

replies:
  read_back: "「実行して」と言えば、{plan}ます。"
  read_back_longer: "「実行して」と言っていただければ、{plan}ます。"
  read_back_terse: "{plan}？"
  seems_done: すでにそうなっているようです。
  label_done: "{plan}ました"
  reminder: 「実行して」と言ってください。
  closing: お知らせは以上です。
  all_done: 完了しました。
  put_back: 元に戻しました。
  already_put_back: すでに元に戻しました。
  dropped: 先ほどの操作は取りやめました。
  done: "{plan}ました。"
  failed: "{things}は反応しませんでした。"
  unknown: "{things}から返事がなく、結果はわかりません。再送はしません。"
  not_sent: "{things}は変更する前に止めました。"
  too_late: "すでに送信したので、間に合いませんでした。{outcome}"
  already_done: "すでに送信しています。{outcome}"
  sent_before: "わかりました。これ以上は送りません。直前の操作はすでに送りました。{outcome}"
  recorded_done: すでに完了しています。
  recorded_partial: すでに送信しましたが、一部しか成功しませんでした。
  recorded_failed: すでに送信しましたが、失敗しました。
  recorded_unknown: 結果はわかりません。再送はしません。
  cancelled: わかりました。何も変更していません。
  interrupted: 声が聞こえたので止めました。何も変更していません。
  unclear: 聞き逃したかもしれないので、何も変更していません。
  cut_off: 「待って」を聞く前にマイクが閉じたため、何も変更していません。
  expired: 時間切れのため、何も変更していません。もう一度お申しつけください。
  unheard: 確認が聞こえなかったかもしれないので、何も変更していません。もう一度お申しつけください。
  not_confirmed: 確認の言葉ではなかったので、何も変更していません。
  nothing_pending: 確認を待っている操作はありません。
  superseded: 新しいメッセージが届いたので、取りやめました。
  welcome: どういたしまして。
  paused: 操作を一時停止しているため、何も変更していません。
  was_paused: 操作が一時停止されていたため、何も変更していません。もう一度お申しつけください。
  storage: 安全に記録できなかったため、何も変更していません。
  not_allowed: その操作は許可されなくなったため、何も変更していません。
  satellite_deaf: 声が届かなくなったため、何も変更していません。
  shutdown: 終了中のため、何も変更していません。
  garbled: 聞き取れなかったため、何も変更していません。
  recogniser_failed: 音声認識が動いていないため、何も変更していません。
  speech_too_long: 長すぎたため、何も変更していません。
  garbled_after_change: 聞き取れませんでした。
  recogniser_failed_after_change: 音声認識が動いていません。
  speech_too_long_after_change: 長すぎて聞き取れませんでした。
  retracted_after_change: わかりました。そのままにします。
  scheduled_after_change: 予約や条件つきの操作はできません。
  model_unusable_after_change: モデルの答えを使えませんでした。
  listener_off: 聞き取りはオフになっています。
  text_too_long: 長すぎます。{limit}文字までです。
  too_fast: メッセージが多すぎます。1分ほどお待ちください。
  other_language: すみません、対応している言語は{languages}だけです。

  which_room: どの部屋ですか？
  which_device: どの機器ですか？
  which_one: "{choices}のうち、どれですか？"
  missing_set_light_power: つけますか、消しますか？
  missing_set_power: つけますか、消しますか？
  missing_set_light: 明るさや色はどうしますか？
  missing_set_position: 開けますか、閉めますか、何パーセントにしますか？
  missing_set_fan_speed: 風量はどのくらいにしますか？
  missing_set_climate: 温度やモードはどうしますか？
  missing_set_volume: 音量はどのくらいにしますか？
  missing_control: どう操作しますか？
  missing_timer: 何分にしますか？
  missing_add_to_list: 何を追加しますか？

  unknown_name: "「{heard}」は見つかりません。"
  unknown_something: その部屋や機器は見つかりません。
  unknown_color: その色はわかりません。
  none: "{kind}が見つかりません。"
  none_there: "{place}には{kind}が見つかりません。"
  nothing_left: 変更するものが残りません。
  nothing_to_undo: 元に戻せる操作はありません。
  between: "指定できるのは{low}から{high}までです。"
  too_many_targets: 多すぎます。一度に操作できるのは{limit}台までです。
  too_many_steps: 操作が多すぎます。分けてお申しつけください。
  one_at_a_time: ひとつずつお申しつけください。
  forbidden: その操作は許可されていません。
  no_permission: それを操作する権限がありません。
  like_a_door: "{things}は、名前からドアや門、鍵を動かすおそれがあるため、操作しません。違う場合は、管理者がオプションの「ドアではないもの」にそのスイッチやカバーを追加できます。"
  unlisted_group: "「{group}」は中身のわからないグループなので、除くことができません。"
  own_room_only: ここからは、この部屋だけ操作できます。
  negated: わかりました。そのままにします。
  retracted: わかりました。何も変更していません。
  scheduled: 予約や条件つきの操作はできないため、何も変更していません。
  unsupported: すみません、それはできません。
  not_understood: すみません、よくわかりませんでした。

  unavailable: "{things}は応答がありません。"
  off_limits: "{things}は操作の対象外です。"
  cannot: "{things}はその操作に対応していません。"
  cannot_undo: "{things}は元に戻せません。"
  is_off: "{things}は消えています。"
  is_group: "{things}はほかの機器にも届くおそれのあるグループなので、対象から外します。名前だけで指定するか、中の機器をアシストに公開してください。"
  is_room_group: "{things}はほかの機器にも届くおそれのあるグループなので、対象から外します。中の機器をアシストに公開するか、部屋と違う名前をつけてください。"
  cannot_cool: "{things}には冷房の機能がありません。"
  not_set_to_heat: "{things}は暖房になっていません。"
  not_set_to_cool: "{things}は冷房になっていません。"
  no_numbered_speeds: "{things}には風量の段階がありません。パーセントで言ってください。"
  at_limit: "{things}はこれ以上変えられません。"

  "yes": "はい、{answer}"
  "no": "いいえ、{answer}"
  is: "{things}は{state}。"
  cannot_tell: "それはわかりません。{answer}"
  and_more: "ほかに{count}台あります。"
  nothing_on: ついているものはありません。
  holds: "{things}には{state}あります。"
  last_used: "{things}を最後に使ったのは{state}。"
  reads: "{things}の測定値は{state}。"
  at_level: "明るさ{value}%でついています"
  at_level_in_color: "{color}、明るさ{value}%でついています"
  at_volume: "音量{value}%で{state}"
  at_speed: "風量{value}%でついています"
  at_position: "{value}%開いています"
  at_set_point: "{state}。設定温度は{value}度です"
  at_range: "{state}。設定温度は{low}度から{high}度です"
  no_others_are: "ほかの{kind}は{opposite}。"
  none_are: "{kind}はすべて{opposite}。"
  both_are: "{kind}はどちらも{state}。"
  all_are: "{kind}は{total}{unit}とも{state}。"
  some_are: "{kind}{total}{unit}のうち{count}{unit}が{state}。{things}です。"
  time: "{half_day}{hour}時{minute}分です。"
  date: "{year}年{month}{day}日、{weekday}です。"
  weather: "{condition}で、気温は{temperature}です。"
  timer_start: "{length}のタイマーをかけました。"
  timer_cancel: タイマーを止めました。
  timer_cancel_all: タイマーをすべて止めました。
  timer_pause: タイマーを一時停止しました。
  timer_resume: タイマーを再開しました。
  timer_add: "タイマーを{length}延ばしました。"
  timer_remove: "タイマーを{length}縮めました。"
  timer_left: "残り{length}です。"
  timer_left_named: "{label}は残り{length}です。"
  timer_not_found: そのタイマーはありません。
  no_timers: タイマーはありません。
  multiple_timers_matched: どのタイマーですか？名前か長さを言ってください。
  no_timer_support: この機器ではタイマーを使えません。
  added: "{things}に{item}を追加しました。"
  help: 照明や家電の操作、状態の確認、タイマー、リストへの追加ができます。操作の内容を読み上げたときは、確認のお返事を待ちます。
  greeting: こんにちは。ご用件をどうぞ。
  intent_failed: すみません、うまくいきませんでした。

  model_off: よくわかりませんでした。モデルはオフです。簡単な操作は使えます。
  model_cap: 今日のモデルの利用回数を使い切りました。簡単な操作は使えます。
  model_quota: モデルの利用上限に達しました。簡単な操作は使えます。
  model_no_credit: モデルの残高がありません。簡単な操作は使えます。
  model_invalid_key: モデルのキーが拒否されました。簡単な操作は使えます。
  model_old_key: モデルのキーは、もう使えない形式です。簡単な操作は使えます。
  model_blocked_key: モデルのキーがブロックされています。簡単な操作は使えます。
  model_region: モデルは課金の設定が必要か、この地域では使えません。簡単な操作は使えます。
  model_missing: 選んだモデルは提供が終わりました。簡単な操作は使えます。
  model_overloaded: モデルに障害が起きています。簡単な操作は使えます。
  model_unreachable: モデルに接続できませんでした。簡単な操作は使えます。
  model_timeout: モデルの応答が間に合いませんでした。簡単な操作は使えます。
  model_rejected: モデルに拒否されました。簡単な操作は使えます。
  model_unusable: モデルの答えを使えなかったため、何も変更していません。

  logbook_done: 許可 {permit_id} で変更されました
  logbook_failed: 許可 {permit_id} の操作に失敗しました
  logbook_unknown: 許可 {permit_id} の操作に返事がありませんでした

# Words in the names of devices, found anywhere in a name. docs/development/languages.md explains each list.
names:
  doors: [ドア, 扉, とびら, 門, ゲート, 引き戸, 引戸, 鍵, 錠, ロック]
  garages: [ガレージ, 車庫, カーポート, 駐車場, 門, ゲート]
  rollers: [シャッター, オープナー, 勝手口]
  shutters: [シャッター]
  controls: [の, スイッチ, リレー, ボタン, リモコン, モーター, 開閉, 開, 閉, 操作, 電動, 左, 右, 用]
  fittings: [
    照明, 電気, ライト, ランプ, 灯, 明かり, 電球, カーテン, ブラインド, スクリーン, 雨戸, 窓, コンセント,
    プラグ, カメラ, チャイム, ベル, ホン, 換気扇, 扇風機, ファン, ヒーター, 冷蔵庫, 冷凍庫, 充電, センサー, 通知]
  lookalikes: [
    アウトドア, インドア, ゲートウェイ, ゲートウエイ, 専門, 入門, 部門, 門松, チャイルドロック, キーロック,
    ブロック, クロック]
  windows: [窓]
  keys: [鍵, 錠, かぎ, ロック]
  kinds: [の, 全部, 全体, すべて, 照明, 電気, ライト, ランプ, カーテン, ブラインド, ファン, スイッチ, スピーカー, ドア]
  lights: [照明, 電気, ライト]
  outdoors: [外気, 屋外, 室外, 戸外, 外の, 外温度]
  appliances: [
    冷蔵, 冷凍, 庫内, 野菜室, オーブン, コンロ, ケトル, 食洗機, 洗濯機, 乾燥機, 給湯, 湯温, 水温, 水槽, タンク,
    プール, 土壌, バッテリー, プリンター, 本体, 内部, 露点, 設定温度]

# The words that requests are made of. docs/development/languages.md explains each part.
grammar:
  # Templates use hassil's syntax.
  # Katakana and hiragana are the same here, so each word is given in one of them.
  head_last: true
  compounding_scripts: [KATAKANA, CJK]
  loanword_scripts: [KATAKANA]

  rules:
    su: (さ|し|す|せ|そ)
    ru: (ら|り|る|れ|ろ|っ)
    iro: "[色|いろ|カラー|系]"
    adj: (く|め|めの)
    akaru: (明る|あかる)
    kura: (暗|くら|薄暗|うす暗|うすぐら|ほの暗)
    light: (電気|照明|ライト|明かり|灯り)
    sugi: (すぎ|過ぎ)(る|ます|て|だ|です)
    kedo: (けど|けれど|けれども|が)
    node: "[し|な|なあ|んだけど|けど|んです|のですが|んですが|んですけど|です|ですね]"
    boku: (私|わたし|僕|ぼく|俺|おれ|自分|私たち|我々)
    kudasai: (ください|下さい|くれ|ちょうだい|頂戴|ほしい|欲しい)
    shite: "[して|する|お願い]"
    oshiete: "[を|は|が][教えて|おしえて|知りたい]"
    ima: "[今|いま|現在][の|は]"
    kyou: "[今日|きょう|本日][の|は|って]"
    desuka: "[ですか|でしょうか|だっけ|かな|なの|か|だ]"
    set: (セットして|セット|かけて|設定して|設定|スタートして|スタート|開始して|開始|始めて|つけて|して)
    drop: (キャンセル|取り消|解除|削除|停止|中止|ストップ|止め|とめ|やめ|消)[して|て]
    add: (追加して|追加する|追加|入れて|いれて|加えて|足して|書いて|追加しといて|入れといて|入れておいて)

  places:
    - リビング|リビングルーム|居間|茶の間
    - キッチン|台所|だいどころ|調理場|厨房
    - 寝室|しんしつ|[マスター]ベッドルーム|寝る部屋|主寝室
    - 浴室|よくしつ|[お]風呂[場]|おふろ|バスルーム
    - トイレ|[お]手洗い|便所
    - 洗面所|せんめんじょ|洗面室|脱衣所
    - 玄関|げんかん|エントランス
    - 廊下|ろうか
    - 書斎|しょさい|仕事部屋|オフィス|事務所
    - ダイニング|ダイニングルーム|食堂
    - 子供部屋|子ども部屋|キッズルーム|こども部屋|こどもべや|(子供|子ども)の部屋
    - 客室|客間|ゲストルーム
    - ガレージ|車庫
    - バルコニー|ベランダ
    - テラス|パティオ
    - 和室|わしつ
    - 庭|ガーデン
    - 階段|かいだん
    - 1階|一階|いっかい
    - 2階|二階|にかい
    - 3階|三階|さんがい

  numbers:
    extra_values: {
      零: 0, ゼロ: 0,
      にじゅう: 20, さんじゅう: 30, よんじゅう: 40, ごじゅう: 50, ろくじゅう: 60,
      ななじゅう: 70, はちじゅう: 80, きゅうじゅう: 90, じゅう: 10, ひゃく: 100}
    extra_multipliers: {割: 10}
    point: [点]
    homophones: {いち: 1, に: 2, さん: 3, よん: 4, ご: 5, ろく: 6, なな: 7, はち: 8, きゅう: 9, ワン: 1, ツー: 2, スリー: 3}
    homophones_before: [を, の]

  # An unknown word shaped like a pet name, at either end of a command, addresses the assistant.
  address:
    names: ["[a-z]{1,3}[b-df-hj-np-tv-z](y|ie)", "[ぁ-ゖ]{2}ー"]
    never: [lobby|study|entry|sony|eufy, ロビー|ミラー|タワー|ベビー|ソニー]

  words:
    # Things
    kind=light: [
      "電気|でんき|照明[器具]|しょうめい|ライト|明かり|あかり|灯り|明り|電灯|でんとう|光|ひかり|ライティング|室内灯|灯|light|lights",
      (ムード|スマート|led|hue|ヒュー)<light>]
    kind=light called=ランプ loose: [ランプ]
    kind=light called=電球 loose: [電球]
    kind=light called=蛍光灯 loose: [蛍光灯]
    kind=light all: ["(つい|点い)て[い]る<light>(を|は)(全部|すべて|全て)"]
    kind=switch: [スイッチ]
    kind=switch called=プラグ,コンセント,ソケット loose: ["[スマート](プラグ|コンセント|ソケット)"]
    kind=fan: [ファン]
    kind=fan called=扇風機 loose: [扇風機|せんぷうき]
    kind=fan called=換気扇: [換気扇|かんきせん]
    kind=cover called=カーテン loose plural: [カーテン]
    kind=cover called=ブラインド loose plural: [ブラインド]
    kind=climate: [空調|サーモスタット]
    kind=climate purpose=air_conditioning: [エアコン]
    kind=climate called=ヒーター,ストーブ: [ヒーター|ストーブ]
    kind=media_player: [音楽|おんがく|曲]
    kind=media_player called=テレビ,tv: [テレビ|tv]
    kind=media_player called=スピーカー loose: [スピーカー]
    kind=vacuum: ["[ロボット]掃除機|そうじき|ルンバ|[お]掃除ロボット"]
    kind=vacuum verb command=start: ["(掃除機|そうじき|ルンバ) [を] (かけ|掛け)", "[お]掃除[を](し|始め|開始)"]
    kind=scene: [シーン]
    kind=script: [スクリプト]
    kind=lock: [鍵|かぎ]
    kind=door: [ドア|扉|シャッター]
    kind=door called=門,ゲート loose plural: [門|ゲート]
    kind=window: [窓|まど]
    kind=other: [バルブ|元栓|防犯(システム|アラーム)|セキュリティ|警報]
    scope=here: ["ここ|こちら|こっち|[この|<boku>の|今いる|お](部屋|へや)[中|全体]|室内|ルーム|この(場所|空間)"]
    scope=home: [
      "(家|いえ|おうち|お家|うち|我が家|自宅|ハウス|アパート|マンション|住宅|家庭)[中|じゅう|全体|の中]", (全|全ての|すべての|全部の)部屋|全室|全館]
    all: [全部|ぜんぶ|全て|すべて|全|みんな|両方|あらゆる]
    pronoun: [それ|あれ|これ|それら|さっきの]

    # Verbs are stems, and their endings are words of their own.
    verb: [
      し|さ|せ|やっ|(変え|かえ|換え|替え)|(切り|きり|切)(替え|換え|かえ|変え),
      変更|へんこう|設定|せってい|調整|ちょうせい|調節|セット|チェンジ|コントロール|操作|合わせ|あわせ|使っ|使う|調光,
      光らせ|(替わ|変わ)<ru>|指定|変化|染め|スイッチ(し|する)]
    verb final: [する|なるように|するように|なれ|実行]
    verb to: [に(戻|もど)<su>]
    verb power=on: [
      つけ|点け|付け|着け|起動|きどう|有効|有効化|作動|稼働|アクティブ|スイッチオン|ターンオン, "(電源|スイッチ) [を] (入れ|いれ)"]
    verb power=off: [(消|け)<su>|(切|き)<ru>|無効|無効化|シャット(ダウン|オフ)|ターンオフ|電源 を (落とし|落とす)]
    verb power=on needs_noun: [入れ|いれ]
    verb power=on aspect=brightness: [点灯|てんとう|(灯|とも|照ら)<su>]
    verb power=off aspect=brightness: [消灯|しょうとう|真っ暗に]
    power=on: [オン|on]
    power=off: [オフ|off]
    power=on statement: ["(つい|点い|付い)(て|た)", (つけ|点け)っぱなし|消し忘れ(た|て)]
    power=off statement: [(消え|きえ)(て|た)]
    verb opening=open: [開け|あけ|開く|開い|ひらい|オープン]
    verb opening=closed: [閉め|しめ|閉じ|とじ|クローズ]
    opening=open statement: ["(開い|あい)て(る|いる|ます|います)"]
    opening=closed statement: [閉まって|しまって]
    verb locking=locked: ["施錠|ロック[し|する]|(鍵|かぎ) [を] (かけ|掛け)"]
    verb locking=unlocked: ["解錠|開錠|アンロック|ロック [を] 解除"]
    locking=locked statement: ["(かかって|掛かって)"]
    verb command=start: [スタート|開始|始め|動か<su>|回<su>]
    verb command=stop: ["止め|とめ|停止|ストップ|終了|[使用 を] (中止|停止)"]
    verb command=stop final wish: [止めて]
    verb command=play: [再生|再開|流<su>]
    verb command=pause: [一時停止|ポーズ]
    command=next: [次|つぎ|スキップ]
    command=previous: [前の曲]
    verb command=mute: [ミュート|消音]
    verb command=unmute: ["ミュート [を] 解除"]
    verb command=dock: [(充電器|ドック|ホーム|充電台) に (戻|もど)<su>]
    undo: ["[元に|もとに](戻|もど)<su>", アンドゥ]

    # Setting
    aspect=brightness: [明るさ|あかるさ|輝度|照度|光量|明度|光度]
    aspect=strength: [強さ|つよさ|強度|パワー|レベル|段階|出力|トーン|量|度合い]
    aspect=color: [色|いろ|カラー|色味|色合い|色調|色彩]
    aspect=color_temperature: [色温度]
    aspect=temperature: [温度|おんど|室温|気温|設定温度]
    aspect=temperature question: [何度|なんど]
    aspect=humidity: [湿度|しつど]
    aspect=volume: [音量|おんりょう|ボリューム|音]
    aspect=speed: [風量|速度|スピード|速さ]
    verb direction=up: [上げ|あげ|強め|つよめ|高め|増や<su>|増<su>|増加|上昇|引き上げ|アップ|足<su>|プラス|輝かせ]
    verb direction=down: [下げ|さげ|弱め|よわめ|低め|(減ら|落と|おと|下ろ)<su>|抑え|おさえ|絞<ru>|和らげ|低下|減少|引き下げ|ダウン|カット|やわらげ|しぼ<ru>|へら<su>|控え]
    direction=up: [(強|つよ|高|大き|おおき|多)く|大きめ|多め|多くの]
    direction=up attributive: [(強|つよ|高|大き|おおき)い]
    direction=down attributive: [(弱|よわ|低|小さ|ちいさ|柔らか|やわらか)い]
    aspect=brightness direction=up attributive=light: [<akaru>い]
    aspect=brightness direction=up final wish: ["<akaru>い((の|ほう|方)が|と)いい[な]"]
    aspect=brightness direction=up scope=here to: [<akaru>い部屋に]
    aspect=brightness direction=down final wish: ["<kura>い((の|ほう|方)が|と)いい[な]"]
    aspect=brightness direction=down scope=here to: [<kura>い部屋に]
    aspect=brightness direction=down attributive=light: [<kura>い]
    warmth=up attributive: [(暖か|温か|あたたか)い]
    degree=up: [もっと]
    direction=down: [(弱|よわ|低|小さ|ちいさ|柔らか|やわらか|少な|薄|うす|優し|やさし|淡)く|控えめ|ひかえめ|抑えめ|小さめ|少なめ|ソフト|穏やか|マイルド]
    aspect=brightness direction=up: [<akaru><adj>|増光]
    aspect=brightness direction=down: [<kura><adj>|減光|ディム|(あまり|そんなに)<akaru>(くない|くなく)|薄明かり|ぼんやり|ほのか|かすか|(眩し|まぶし)くないように]
    warmth=up: [(暖か|温か|あたたか|あったか)<adj>|暖め|温め]
    warmth=down: [(涼し|すずし|冷た)<adj>|冷や<su>]
    slight: ["[もう|ほんの](少し|すこし|ちょっと|ちょい)", 少々|やや|若干|わずかに|一段|一段階|少しだけ|微妙に|多少|気持ち|ちょっぴり|ちょこっと|軽く|ワントーン|一つ|ひとつ|一目盛り|一レベル]
    extreme: [完全に|目一杯|めいっぱい|できるだけ|一番|いちばん|最も]
    level=100: ["最大[限|値]|さいだい|最高|マックス|フル|max|全開|最強"]
    level=100 aspect=brightness: [全灯]
    level=1: ["最小[限|値]|さいしょう|最低[限]|最弱"]
    level=50: [半分|はんぶん|半|中くらい]
    speed=100: [強]
    speed=66: [中]
    speed=33: [弱]
    unit=percent: [パーセント|パー]
    unit=kelvin: [ケルビン|k]
    unit=degrees: [度]
    unit=degrees scale=celsius: [摂氏|せっし|c]
    unit=degrees scale=fahrenheit: [華氏|f]
    kelvin=2700: ["電球色|暖色[系]"]
    kelvin=3500: [温白色]
    kelvin=5000: [昼白色]
    kelvin=6500: ["昼光色|寒色[系]"]
    mode=heat purpose: [暖房|だんぼう]
    mode=cool purpose: [冷房|れいぼう|クーラー]
    mode=auto: [自動|オート]
    mode=dry: [除湿|ドライ]
    mode=fan_only: [送風]
    color=white: ["[真っ](白|ホワイト)[い|く|っぽく]<iro>", "しろ(い|く|に)"]
    color=red: ["[真っ](赤|あか|レッド)[い|く|っぽく|っぽい]<iro>"]
    color=blue: ["[真っ](青|あお|ブルー)[い|く|っぽく|っぽい]<iro>"]
    color=yellow: ["(黄|黄色|きいろ|イエロー)[い|く|っぽく|っぽい]<iro>"]
    color=green: ["(緑|みどり|グリーン)[っぽく|っぽい]<iro>"]
    color=orange: [(オレンジ|橙|だいだい|琥珀|アンバー)<iro>]
    color=purple: [(紫|むらさき|パープル)<iro>]
    color=pink: ["ピンク[っぽく|っぽい]<iro>|桃色|ももいろ"]
    color=brown: ["(茶色|ちゃいろ|ブラウン)[い|く]"]
    color=black: ["(黒|ブラック)[い|く]<iro>"]
    color=lightblue: [水色|みずいろ|ライトブルー]
    color=yellowgreen: [黄緑<iro>]
    color=cyan: [シアン]
    color=magenta: [マゼンタ]
    color=turquoise: [ターコイズ]
    color=violet: [バイオレット|すみれ色]
    color=gold: [金色|ゴールド]
    color=navy: [紺<iro>|ネイビー]

    # Structure
    link: [
      を|の|にある|の中|内|この|その|あの|これらの|<boku>の|スマート|の方|のほう|感じ|系|くらい|ぐらい|ほど|程度|約|およそ,
      に(ついて|付いて)(いる|る)|における|現在の|全体|全体的に|のような|みたいな]
    link needs_color: [濃い|深い|鮮やかな|きれいな|綺麗な|素敵な|落ち着いた|優しい|ロマンチックな]
    link also: [も]
    link final: [って]
    link subject: [は|が|には]
    link to: [に|へ|まで|へと, "(設定|状態|感じ|雰囲気|もの|の|方|ほう|やつ|モード)(に|へ)"]
    link because: [ように]
    link at: [で]
    link from: [から]
    and: [と|や|そして|それから|それと|あと|および|及び|てから]
    except: ["以外|いがい|(を|は)(除|のぞ)(いて|く|き)|を残して|の(他|ほか)"]
    because: [ので|んで|なので|たいので|たいから|ために|のため|いから|だから|むから|くから]
    final: [る|う|よう|ろ|ます|ましょう|ね|よ|です|わ|ー|ぞ|ぜ|よね]
    final wish: [
      "て|なさい|<kudasai>|たい|といて|とく|ておいて|ておく|てみて|ちゃって|てね|お願い[します|できますか|できる]|おねがい[します]",
      "(たい|ほしい|欲しい)(な|なあ|の|かな|と思(う|います))", "[もらい|いただき|頂き](たい|ほしい|欲しい)[ん|の](だ|です)[<kedo>]",
      "(ください|下さい|ちょうだい|おくれ)[な|ませ]|たまえ|ごらん|頼む|頼みます|たのむ|願います|お願い(いたします|したい|できません|できない)[か]",
      "必要(が|は)(ある|あります)|のを手伝って|の気分[だ|です]|が(見たい|みたい|好み|希望)|を希望|とこう|ておこう|てしまって|ちゃおう",
      "(でき|出来)(ない|ません)[か|かな|かしら|でしょうか|ですか]|できる(か|かな|かい)|出来る|[に]なら(ない|ないかな|ないか|ないの)", "といい(な|ね|です)",
      "[の|のほう|の方|ほう|方]がいい[な]", "てみ(る|よう|たい|ましょう)", "こと(は|が)[可能|でき(る|ます)][か|ですか]", 可能ですか|出来ますか,
      "(くれ|もらえ|いただけ)(ると|たら|れば)(助か(る|ります)|(うれし|嬉し|ありがた)い)", "られ(る|ます|ない|ません)[か|かな]",
      "(くれ|もらえ|貰え|いただけ|頂け)(る|ない|ます|ません)[か|かな|かなあ|かね|かい|かしら|でしょうか|だろうか|ですか]",
      "くださ(る|いますか|いませんか)", "(もらい|いただき|頂き)たい", "(て|ても|もらって|もらっても)いい[ですか|かな|か]",
      (ません|ましょう|よう|う)か, "(ては|たら|のは)(どう|いかが)[ですか|でしょう|かな|だろう]", くれん|下さ(る|いますか|いませんか), できますか|できる]
    final wish wanted: ["が(必要|いる|要る|欲しい|ほしい)[な|だ]|を(ください|下さい|ちょうだい|くれ)|[を]お願い[します]"]
    verb final wish power=off: [(消せ|切れ)(ます|ません|る|ない)(か|かな), (消す|切る)(んだ|のだ|時間だ|時間です|ときだ|時だ)]
    verb final wish direction=down: [(落とせ|減らせ|絞れ)(ます|ません|る|ない)(か|かな)]
    verb final wish direction=up: [増やせ(ます|ません|る|ない)(か|かな)]
    final filler: [こと]
    filler: [
      ねえ|ねぇ|ヘイ|おい|はい|オッケー|オーケー|ok|hey|alexa|siri|シリ|google|グーグル|アシスタント,
      "今|いま|今すぐ|すぐ[に]|直ちに|ただちに|早く|もう|さらに|更に|より|また|もう一度|まだ|だけ|のみ|そろそろ|一旦|いったん",
      "(<boku>|あなた|君)(は|が|のために)|お願いだから|(申し訳ない|申し訳ありません|すまない|悪い)[です]<kedo>|今日は|うんと|ぐっと|だいぶ|大幅に|速やかに|今から|ちゃんと|さあ|ぱっと|はっきり|しっかり|思い切り|今回は|今度は|代わりに",
      "どうか|どうぞ|すみません[が]|とりあえず|じゃあ|では|(いいかげん|いい加減)[に]|かなり|とても|非常に|ずっと",
      電源|モード|やつ]
    remark=light: [
      "(<akaru>|<kura>|眩し|まぶし)<sugi><node>", (眩しい|まぶしい)<node>, "[明るさが|光が|明かりが]足り(ない|ません)<node>", "真っ暗[だ|です]", 暗くて|眩しくて|まぶしくて|暗くなった|暗くなってきた,
      (<akaru>|<kura>)い(な|なあ|んだけど|けど)]
    remark=sight: [
      "[よく|何も|なにも] (見えない|みえない|見えません|見にくい|見えにくい|見づらい|見えづらい|読めない|読みにくい|読みづらい)<node>"]
    remark: [
      (暑|寒|強|弱|大き|うるさ)<sugi><node>, (暑い|寒い|うるさい|眠い|疲れた|目が痛い|頭が痛い|目が疲れた|誰もいない|誰もいません)<node>, "帰(った|りました|ってきた)[よ]",
      "(おやすみ|お休み)[なさい]|おはよう[ございます]|ただいま|(行って|いって)きます", "(寝る|寝ます|寝たい|眠りたい|出かける|出かけます|外出します|(映画|テレビ)を(見|観)(ます|たい))[よ|ね]|(寝る|就寝|就寝の|おやすみの)時間[だ|です]"]

    # Sorts of sentence
    statement final: [
      た|ました|でした|だ|(てお|と)(きました|いた)|(て|てい)(る|ます|た|ました)|てあ(る|ります)|いる|います|なっ(て|た)|なりました|くれ(た|て)|(され|られ)(て|た|ました),
      "[た]まま|っぱなし"]
    question final: [か|かな|かしら|ですか|っけ|教えて|おしえて|確認して|かどうか|何|なに|いくつ|何色|どのくらい|どれくらい]
    question all: [どの|どれ|どこ|何個|何か]
    status final: [状態|状況|様子|どう|どうなって]
    inquiry: [なぜ|なんで|どうして|どうやって|誰|だれ|方法|べき|いつ|とは|どんな]
    verb participle statement final: ["(セット|設定|追加|開始|キャンセル)し(ました|ておきました)"]
    claim: ["完了[しました|です]|やっておきました|実行しました"]
    negation final: ["ない[で]|なくて[も]いい|ません|ず[に]|たくない|くない|(ちゃ|ては)(だめ|駄目|いけない)|禁止"]
    negation verb final: [
      "(消す|けす|切る|きる|つける|点ける|付ける|する|変える|上げる|下げる|落とす|開ける|閉める|止める|入れる)(な|なよ|んじゃない)", しないで]
    negation unwanted final: [いらない|要らない|いりません|要りません|不要|必要(ない|ありません)|なし|無し]
    later: [
      たら|なら|れば|えば|ときに|時に|とき|時|場合|次第|後|あとで|後で|のちほど|前に|までに|間|予約|ごと|毎,
      明日|あした|あす|明後日|今夜|今晩|朝|夜|夕方|昼|昼間|日中|夜間|夜中|深夜|午前|午後|正午|日没|日の出|週末|平日|来週,
      "毎(日|朝|晩|週)|(月|火|水|木|金|土|日)曜[日]|しばらく|なったら|なるとき|なると|ったら",
      (帰った|帰りました|帰ってきた|疲れた|暗くなってきた|消し忘れた|ついた|点いた|消えた)ら]
    later verb: [(消す|切る|つける|点ける)と]
    seconds=1: ["秒[間]|びょう"]
    seconds=60: ["分[間]|ふん|ぷん"]
    seconds=3600: [時間|じかん]
    correction: ["いや|違う|ちがう|ごめん|やっぱり|やっぱ|間違えた|まちがえた|それじゃない|じゃなくて|じゃなく|ではなく[て]|でなく|というか"]
    retraction: [やっぱりいい|やっぱいい|やっぱりなし|やっぱなし|今のなし|なんでもない|何でもない]
    mention=timer: [タイマー]
    mention=add_to_list: [リスト]
    # Known words that together mean something else. にを is the 2 of an unknown name.
    unknown: [(朝|昼|夕方|夜)(っぽ|らし|のよう|みたい)|オレンジを|にを|について|(あの|その)部屋|時計|人間|空間|隙間]

  unfit_phrases:
    negations:
      - なかった|無い|無理|むり|不可|嫌|やだ|^のー$
      - "[から]ん$|[うくぐすつぬぶむる]なよ?$"
    questions: ["[いるた]の$"]

  # Only a change that has one of these shapes can be quick. Regular expressions, without regard to spaces.
  plain_orders:
    shapes:
      - <hey> (<te> (そして|それから)?){0,3} (<te> (くれ|<please>)?|<imperative>)
      - <hey> (<te> (そして|それから)?){0,3} <te> (<would_you>|<please>) \??
      - <hey> <bare> (を? <onegai>|<please>)?
    parts:
      onegai: (お願い|おねがい)(します)?
      hey: (ねえ|ヘイ)? ({wake_word})? (すみません|<onegai>)?
      please: ください|下さい|ちょうだい|頂戴|<onegai>
      would_you: (くれ|もらえ|貰え|いただけ|頂け)(る|ない|ます|ません)か?|もらっても?いい(ですか)?|(ください|下さい)(ます|ません)か
      all: 全部|ぜんぶ|全て|すべて
      there: ({place} (の|にある)?)? (<all> の)?
      named: <there> ({thing}|{light}|{cover}) (の? ({thing}|{light}))?|{place}
      things: (<named> (と|以外の?))* <named> (以外)?
      object: (<things> (を|は)? <all>?)?
      covers: (<there> {cover} と)* <there> {cover} (を|は)? <all>?
      aspect: 明るさ|音量|ボリューム|音|風量|色|色温度|温度
      setting: (<things> の?)? <aspect>? (を|は)? <all>?
      slightly: (もう)?(少し|すこし|ちょっと)(だけ)?|もっと
      value: ({value}){1,2}
      power: (<things> の?)? (電源|スイッチ) を?
      more: (明る|あかる|暗|くら|大き|小さ|強|弱)く
      # Verbs whose stem is the same before て and ろ, with what they are said of.
      stem: >-
        <object> (つけ|点け|付け|止め|とめ)
        |<power> (入れ|いれ|つけ)
        |<covers> (<value> (まで)?)? (開け|あけ|閉め|しめ|閉じ)
        |<slightly>? <setting> (<slightly>|<value> (に|まで)?)? (上げ|あげ|下げ|さげ|強め|弱め)
        |<setting> <value> に (変え|かえ)
        |(<object>|<power>) (オン|オフ|on|off) に? し
        |<object> (点灯|消灯|再生|再開|停止|一時停止|ストップ|スキップ|ミュート (に|を? 解除)?) し
        |<slightly>? <setting> <slightly>? <more> し
        |<setting> <value> (に (設定|変更)?)? し
        |<object> (次|前) の (曲|{thing}) に し
      te: (<stem>|(<object>|<power>) (消し|けし|切っ|きっ|流し)) (て|といて|ておいて)
      # Not 切れ, as 「電気切れ」 says that a bulb has gone.
      imperative: <stem> (ろ|なさい)|(<object>|<power>) (消せ|消しなさい|切りなさい)
      bare: >-
        (<things> を?|<power>) (オン|オフ|on|off)
        |(<things> を?)? (点灯|消灯|再生|一時停止|スキップ|ミュート (解除)?)
        |次 (の {thing})?|前の曲|<aspect> (アップ|ダウン)

  whole_sentences:
    before: (ねえ|ヘイ|すみません)
    after: (くれる|くれますか|ほしい|ちょうだい|ね|よ)
    not_an_order:
      - ん(といて|とって|でおいて|で(も)?(いい|ええ))|[さめせけれ](んで|へん)|あかん
      - 禁止|不要|なくて|そのまま|残して|続けて|リストから
      - 見せて|読んで|確認|調べて|ても(いい|良い)|もし|(と|って)(言|い)(っ|わ)
    ruled_out_by:
      add_to_list: [削除|消し(て|と)|消去|外し(て|と)|探し|検索|チェック|完了|買った]
      cancel: &keep_timer [放って|ほっと|ほうって|延ば|延長|伸ば|増や|減ら|短く|一時停止|再開|やり直]
      cancel_all: *keep_timer
    not_free_text:
      - もし[^ぁ-ん]|(っ|い|し|れ|け)たら|ければ|なら([^ぁ-ん]|$)|場合|ないで|ずに
    templates:
      get_time: ["<ima>(何時|なんじ)[何分]<desuka>[教えて]", "<ima>(時間|時刻)<oshiete>"]
      get_date: ["<kyou>(何日|なんにち|何月何日|何曜日|なんようび)<desuka>[教えて]", "<kyou>日付<oshiete>"]
      get_weather temperature: ["<ima>(外[の気温|の温度]|外気温)(は[何度]<desuka>|[を](教えて|おしえて))"]
      get_weather: ["[今日|きょう|今|外|現在][の](天気|てんき)<oshiete>[どう]<desuka>", "{weather}の天気<oshiete>[どう]<desuka>",
        "[今|いま|外は]雨[は|が]降って(る|いる|ます|います)<desuka>"]
      answer help: ["ヘルプ", "(何|なに)ができ(る|ます)[の]<desuka>", "使い方<oshiete>"]
      answer greeting: [こんにちは|こんばんは]
      timer start: [
        "タイマー[を][<set>]", "タイマー[を]{seconds}[に|で][<set>]", "{seconds}[の|で]タイマー[を][<set>]",
        "{seconds}(計って|測って|はかって)", "{label}[の|用の]タイマー[を]{seconds}[に|で][<set>]"]
      timer cancel_all: ["(全部|全て|すべて)[の]タイマー[を]<drop>", "タイマー[を](全部|全て|すべて)<drop>"]
      timer cancel: ["[{start_seconds}[の]]タイマー[を]<drop>", "{label}[の]タイマー[を]<drop>"]
      timer pause: ["[{start_seconds}[の]]タイマー[を]一時停止<shite>", "{label}[の]タイマー[を]一時停止<shite>"]
      timer resume: ["[{start_seconds}[の]]タイマー[を]再開<shite>", "{label}[の]タイマー[を]再開<shite>"]
      timer add: ["[{label}[の]]タイマー[を|に]{seconds}[を](<add>|延長<shite>|延ばして|伸ばして|増やして)"]
      timer remove: ["[{label}[の]]タイマー[を|から]{seconds}(減らして|短くして|縮めて|短縮<shite>)"]
      timer status: [
        "[{label}[の]]タイマー[の|は](残り[時間]|あと何分|残り何分|あとどのくらい|あとどれくらい)<oshiete><desuka>",
        "(あと|残り)何分<desuka>"]
      add_to_list: [
        "{list}に{item}[を]<add>", "{list}リストに{item}[を]<add>", "リストに{item}[を]<add>",
        "{item}を{list}に<add>", "{item}を{list}リストに<add>", "{item}をリストに<add>"]
