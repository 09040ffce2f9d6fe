// Everything that the page says, in Chinese and in English. The server makes the Traditional Chinese from this file.

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const megabytes = (bytes) => `${Math.ceil(bytes / 1e5) / 10} MB`;

export const WORDS = {
  subtitle: ["中文语法纠错", "Chinese grammar correction"],
  otherLanguage: ["English", "中文"],
  clear: ["全部清除", "Clear all"],
  confirmClear: [
    "从这个浏览器里删除所有作文、决定和批改？其他标签页里的也会删除。",
    "Remove every essay, decision and remark from this browser, those in other tabs too?",
  ],
  cleared: ["已清除，这个浏览器里不再保存作文。", "Cleared. This browser no longer holds the essay."],
  notSaved: ["浏览器无法保存，刷新页面会丢失这些内容。", "This browser can't save your work, so a reload will lose it."],

  practice: ["练习", "Practice"],
  practiceTip: ["隐藏答案，自己试着改", "Hide the answers, and try to fix each place yourself"],

  essay: ["作文", "Essay"],
  prompt: ["输入或粘贴作文", "Type or paste an essay"],
  check: ["检查", "Check"],
  open: ["打开 Word 文件", "Open a Word file"],
  cancel: ["取消", "Cancel"],
  length: (count) => [`${number(count)} 字`, counted(count, "character")],
  smallPrint: (characters, bytes) => [
    `最多 ${number(characters)} 字，文件最大 ${megabytes(bytes)}。作文会保存在这个浏览器里；如果是公用电脑，用完请点“全部清除”。`,
    `Up to ${number(characters)} characters, or a file of ${megabytes(bytes)}. This browser keeps your essay, so on a shared computer, finish with “Clear all”.`,
  ],
  empty: ["请先输入或粘贴作文。", "Type or paste an essay first."],
  working: ["正在处理……", "Working…"],
  slow: ["还在处理。长文章需要更多时间，也可以取消。", "Still working. A long text takes longer, and you can cancel."],
  cancelled: ["已取消。", "Cancelled."],

  tooLong: (count, most) => [
    `文章有 ${number(count)} 字，超过了 ${number(most)} 字的上限。请分段检查。`,
    `The text has ${number(count)} characters, and the limit is ${number(most)}. Check it in parts.`,
  ],
  tooLarge: (bytes, most) => [
    `文件有 ${megabytes(bytes)}，超过了 ${megabytes(most)} 的上限。请删除或压缩其中的图片。`,
    `The file is ${megabytes(bytes)}, and the limit is ${megabytes(most)}. Remove or compress its pictures.`,
  ],
  overLimit: (most) => [
    `文章超过了 ${number(most)} 字的上限。请分段检查。`,
    `The text is over the limit of ${number(most)} characters. Check it in parts.`,
  ],
  overProxyLimit: [
    "服务器前面的代理不接受这么大的内容（413）。请分段检查。",
    "A proxy in front of the server refuses this much data (413). Check it in parts.",
  ],
  notWord: ["只能打开 Word 文件。请先另存为 .docx。", "Only Word files can be opened. Save it as .docx first."],
  refused: (cause) => [`无法处理：${cause}。`, `The server refused it: ${cause}.`],
  busy: ["服务器正忙，请稍后再试。", "The server is busy. Try again shortly."],
  failed: (status) => [
    `服务器没有正常回应（${status}）。请稍后再试。`,
    `The server did not answer properly (${status}). Try again shortly.`,
  ],
  unreachable: ["无法连接服务器。", "The server cannot be reached."],

  noErrors: ["没有发现错误。模型会漏掉不少错误，请再读一遍。", "No errors were found. The model misses many, so read it over too."],
  noChinese: ["没有找到中文。", "No Chinese text was found."],
  unread: (parts) => [`文件有一部分没有检查：${parts}。`, `Part of the file was not checked: ${parts}.`],
  leftOut: (count) => [
    `有 ${count} 处修改没有列出，因为它们位于或紧挨着域、控件、隐藏的文字或别人的修订。`,
    `${count} edit${count === 1 ? " is" : "s are"} left out, in or next to fields, controls, hidden text or others' changes.`,
  ],
  lostRemarks: (count) => [
    `有 ${count} 条评语没有保留，因为它们所评的文字已经改变。`,
    `${counted(count, "remark")} could not be kept, since the text has changed.`,
  ],
  allDecided: ["全部看完了。模型会漏掉不少错误，请再读一遍。", "All decided. The model misses many errors, so read it over too."],
  tally: (open, accepted, rejected) => [
    `待定 ${open} · 已接受 ${accepted} · 已拒绝 ${rejected}`,
    `${open} open · ${accepted} accepted · ${rejected} rejected`,
  ],
  hints: (count) => [`提示 ${count}`, counted(count, "hint")],
  own: (count) => [`自己批改 ${count}`, `${count} of yours`],
  editConfidence: (percent) => [`把握 ${percent}%`, `${percent}% sure`],
  hintConfidence: (percent) => [`有错的可能 ${percent}%`, `${percent}% likely to be wrong`],
  accepted: ["已接受", "accepted"],
  rejected: ["已拒绝", "rejected"],
  accept: ["接受", "Accept"],
  reject: ["拒绝", "Reject"],
  undo: ["撤销", "Undo"],
  previous: ["上一处", "Previous mark"],
  next: ["下一处", "Next mark"],
  acceptRest: ["接受其余", "Accept the rest"],
  back: ["继续编辑", "Edit the text"],
  resume: ["返回批改", "Back to the marks"],
  close: ["关闭文件", "Close the file"],
  confirmClose: (name) => [
    `你对“${name}”的批改还没有下载。关闭文件并放弃它们？`,
    `Your work on “${name}” has not been downloaded. Close the file and lose it?`,
  ],

  hint: ["提示", "Hint"],
  keep: ["保留", "Keep"],
  dismiss: ["忽略", "Dismiss"],
  correct: ["改正", "Correct"],
  kept: ["已保留", "kept"],
  dismissed: ["已忽略", "dismissed"],

  correction: ["你的修改", "Your correction"],
  remark: ["你的评语", "Your remark"],
  teacher: ["老师", "Teacher"],
  learner: ["学生", "Student"],
  change: ["修改", "Change"],
  remove: ["删除", "Remove"],
  add: ["添加批改", "Add yours"],
  addYours: ["选中文字，再按“添加批改”，就可以修改或写评语。", "Select any text and press “Add yours” to correct it or remark on it."],
  selectByKeys: [
    "用方向键移动，按住 Shift 扩大范围，或者用鼠标选中文字，然后按 Enter。",
    "Move with the arrows and stretch with Shift, or select with the mouse. Then press Enter.",
  ],
  selectByTouch: ["长按文字来选中，然后再点“添加批改”。", "Press and hold to select text, then tap “Add yours” again."],
  editorTitle: ["你的批改", "Your correction or remark"],
  correctionLabel: ["改为", "Change it to"],
  deletes: ["留空就是删除", "Empty deletes it"],
  remarkLabel: ["评语（可以不写）", "Remark (optional)"],
  save: ["保存", "Save"],

  place: ["这里需要修改", "Something to fix here"],
  example: (wrong, right) => [`另一个句子的例子：${wrong} → ${right}`, `An example from another sentence: ${wrong} → ${right}`],
  exampleInLines: (wrong, right) => [
    `另一个句子的例子：\n✕ ${wrong}\n✓ ${right}`,
    `An example from another sentence:\n✕ ${wrong}\n✓ ${right}`,
  ],
  try: ["试着改", "Try a fix"],
  reveal: ["看答案", "See ours"],
  attemptLabel: ["在这里改正标出的地方", "Fix the marked place here"],
  compare: ["对一对", "Compare"],
  keepMine: ["用我的", "Keep mine"],
  matches: ["和我们的修改一样！", "That matches ours!"],
  differs: [
    "和我们的修改不一样，不过你的也可能是对的。可以再试一次，或者看答案。",
    "That differs from ours, though yours may be right too. Try again, or see ours.",
  ],
  unchanged: ["你还没有改动。", "You haven't changed anything yet."],

  copy: ["复制结果", "Copy"],
  copied: (open) =>
    open ? [`已复制，不含 ${open} 处待定的修改。`, `Copied, without the ${open} still open.`] : ["已复制。", "Copied."],
  copyByHand: ["已选中结果，请手动复制。", "The result is selected. Copy it by hand."],
  remarks: ["评语：", "Remarks:"],
  remarkLine: (quote, remark) => [`“${quote}”：${remark}`, `“${quote}”: ${remark}`],
  download: ["下载 Word", "Download"],
  noneAccepted: ["请先接受至少一处修改，或者添加自己的批改。", "Accept at least one edit first, or add your own."],
  downloaded: (count, open) => [
    `已下载，${count} 处修改以修订的形式标出${open ? `，不含 ${open} 处待定的修改` : ""}。`,
    `Downloaded, with ${counted(count, "tracked change")}${open ? `, and without the ${open} still open` : ""}.`,
  ],
  untracked: (count) => [
    `另有 ${count} 处修改写在批注里，因为那里的文字不能修订。`,
    `Word can't track ${counted(count, "other change")}, so look for ${count === 1 ? "it" : "them"} in the comments.`,
  ],
  confirmOther: (name) => [
    `这个文件的内容和“${name}”不一样。打开它，并放弃你对“${name}”的批改？`,
    `This file's text is not that of “${name}”. Open it, and lose your work on “${name}”?`,
  ],
  openAgain: (name) => [
    `浏览器没有保存“${name}”。请再打开它一次，你的决定会保留。`,
    `This browser did not keep “${name}”. Open it again, and your decisions will stay.`,
  ],
};
