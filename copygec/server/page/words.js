// Everything that the page says, in Chinese and in English.

const number = (value) => value.toLocaleString("en");
const megabytes = (bytes) => `${Math.ceil(bytes / 1e5) / 10} MB`;

const WORDS = {
  subtitle: ["中文语法纠错", "Chinese grammar correction"],
  otherLanguage: ["English", "中文"],
  clear: ["全部清除", "Clear all"],
  confirmClear: ["从这个浏览器里删除作文和所有决定？", "Remove the essay and all decisions from this browser?"],
  cleared: ["已清除，这个浏览器里不再保存作文。", "Cleared. This browser no longer holds the essay."],
  notSaved: ["浏览器无法保存，刷新页面会丢失这些内容。", "This browser can't save your work, so a reload will lose it."],

  prompt: ["输入或粘贴作文", "Type or paste an essay"],
  check: ["检查", "Check"],
  open: ["打开 Word 文件", "Open a Word file"],
  cancel: ["取消", "Cancel"],
  length: (count) => [`${number(count)} 字`, `${number(count)} character${count === 1 ? "" : "s"}`],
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
  refused: (cause) => [`无法处理，请检查文件是不是完好的 .docx。（${cause}）`, `The server refused it (${cause}).`],
  busy: ["服务器正忙，请稍后再试。", "The server is busy. Try again shortly."],
  failed: (status) => [
    `服务器没有正常回应（${status}）。请稍后再试。`,
    `The server did not answer properly (${status}). Try again shortly.`,
  ],
  unreachable: ["无法连接服务器。", "The server cannot be reached."],

  noErrors: ["没有发现错误。模型会漏掉不少错误，请再读一遍。", "No errors were found. The model misses many, so read it over too."],
  noChinese: ["没有找到中文。", "No Chinese text was found."],
  unread: (parts) => [`文件有一部分没有检查：${parts}`, `Part of the file was not checked: ${parts}`],
  leftOut: (count) => [
    `有 ${count} 处修改没有列出，因为它们紧挨着域、锁定或隐藏的文字，或别人的修订。`,
    `${count} edit${count === 1 ? " is" : "s are"} left out, in or next to fields, locked or hidden text, or others' changes.`,
  ],
  allDecided: ["全部看完了。模型会漏掉不少错误，请再读一遍。", "All decided. The model misses many errors, so read it over too."],
  tally: (open, accepted, rejected) => [
    `待定 ${open} · 已接受 ${accepted} · 已拒绝 ${rejected}`,
    `${open} open · ${accepted} accepted · ${rejected} rejected`,
  ],
  detail: (place, count, percent) => [`${place}/${count} · 把握 ${percent}%`, `${place}/${count} · ${percent}% sure`],
  accepted: ["已接受", "accepted"],
  rejected: ["已拒绝", "rejected"],
  accept: ["接受", "Accept"],
  reject: ["拒绝", "Reject"],
  undo: ["撤销", "Undo"],
  previous: ["上一处", "Previous edit"],
  next: ["下一处", "Next edit"],
  acceptRest: ["接受其余", "Accept the rest"],
  back: ["继续编辑", "Edit the text"],

  copy: ["复制结果", "Copy the result"],
  copied: (open) =>
    open ? [`已复制，不含 ${open} 处待定的修改。`, `Copied, without the ${open} still open.`] : ["已复制。", "Copied."],
  copyByHand: ["已选中结果，请手动复制。", "The result is selected. Copy it by hand."],
  download: ["下载修订稿", "Download"],
  noneAccepted: ["请先接受至少一处修改。", "Accept at least one edit first."],
  downloaded: (count, open) => [
    `已下载，${count} 处修改以修订的形式标出${open ? `，不含 ${open} 处待定的修改` : ""}。`,
    `Downloaded, with ${count} tracked change${count === 1 ? "" : "s"}${open ? `, and without the ${open} still open` : ""}.`,
  ],
  openAgain: (name) => [
    `浏览器没有保存“${name}”。请再打开它一次，你的决定会保留。`,
    `This browser did not keep “${name}”. Open it again, and your decisions will stay.`,
  ],
};

export function words(language, key, ...values) {
  const entry = WORDS[key];
  return (typeof entry === "function" ? entry(...values) : entry)[language === "zh" ? 0 : 1];
}
