S 我 昨天 买 了 三 个 书 。
A 5 6|||S|||本|||REQUIRED|||-NONE-|||0
A 5 6|||S|||本||册|||REQUIRED|||-NONE-|||1

S 他 学习 汉语 在 北京 。
A 1 5|||W|||在 北京 学习 汉语|||REQUIRED|||-NONE-|||0
A 1 1|||M|||在 北京|||REQUIRED|||-NONE-|||1
A 3 5|||R|||-NONE-|||REQUIRED|||-NONE-|||1

S 今天 天气 很 好 。

S 她 比 我 很 高 。
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 3 4|||S|||更||还|||REQUIRED|||-NONE-|||1
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||2
A 5 5|||M|||得 多|||REQUIRED|||-NONE-|||2

S 我们 已经 吃 了 了 饭 。
A 4 5|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||1
A 6 6|||M|||了|||REQUIRED|||-NONE-|||1

S 这 个 问题 我 不 明白 。
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0
A 4 5|||S|||不 太|||REQUIRED|||-NONE-|||1

S 虽然 下雨 ， 我 去 学校 。
A 3 3|||M|||但是|||REQUIRED|||-NONE-|||0
A 4 4|||M|||还是|||REQUIRED|||-NONE-|||0
A 3 4|||S|||但 我 还是|||REQUIRED|||-NONE-|||1

S 他 跑 的 快 ， 跳 的 高 。
A 2 3|||S|||得|||REQUIRED|||-NONE-|||0
A 6 7|||S|||得|||REQUIRED|||-NONE-|||0

S 请 你 把 门 关 。
A 5 5|||M|||上|||REQUIRED|||-NONE-|||0
A 5 5|||M|||吧|||REQUIRED|||-NONE-|||0
A 2 5|||S|||关 门|||REQUIRED|||-NONE-|||1

S 我 用 iphone 看 New York 的 新闻 。
A 2 3|||S|||iPhone|||REQUIRED|||-NONE-|||0

S 我 没 去 了 图书馆 。
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||0

S 妈妈 给 我 打 电话 每天
A 1 6|||W|||每天 给 我 打 电话|||REQUIRED|||-NONE-|||0
A 9 9|||M|||。|||REQUIRED|||-NONE-|||0

S 我 觉得 这 部 电影 是 有意思 。
A 5 6|||S|||很|||REQUIRED|||-NONE-|||0
A 7 7|||M|||的|||REQUIRED|||-NONE-|||1

S 他 对 历史 有 兴趣 很 。
A 5 6|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 3 3|||M|||很|||REQUIRED|||-NONE-|||0

S 你 什么 时候 来 吗 ？
A 4 5|||R|||-NONE-||呢|||REQUIRED|||-NONE-|||0

S 因为 太 累 ， 而且 我 早 睡 了 一点 。
A 4 5|||S|||所以|||REQUIRED|||-NONE-|||0
A 0 0|||M|||我|||REQUIRED|||-NONE-|||1
A 4 6|||S|||所以|||REQUIRED|||-NONE-|||1
A 6 10|||S|||睡 得 早 了 一点|||REQUIRED|||-NONE-|||1
A 3 3|||M|||了|||REQUIRED|||-NONE-|||1

S 我 见面 朋友 在 车站 。
A 1 5|||S|||在 车站 跟 朋友 见面|||REQUIRED|||-NONE-|||0
A 1 2|||S|||见 了|||REQUIRED|||-NONE-|||1
A 1 1|||M|||在 车站|||REQUIRED|||-NONE-|||1
A 3 5|||R|||-NONE-|||REQUIRED|||-NONE-|||1

S 这 件 衣服 一点 贵 。
A 3 4|||S|||有点|||REQUIRED|||-NONE-|||0
A 3 3|||M|||有|||REQUIRED|||-NONE-|||1

S 她 唱歌 得 好听 ， 跳舞 也 好看 。
A 2 2|||M|||唱|||REQUIRED|||-NONE-|||0
A 0 0|||M|||她 的|||REQUIRED|||-NONE-|||1
A 0 3|||S|||歌 唱 得|||REQUIRED|||-NONE-|||1
A 5 6|||S|||舞 跳 得|||REQUIRED|||-NONE-|||1
A 8 8|||M|||极 了|||REQUIRED|||-NONE-|||1
A 3 3|||M|||很|||REQUIRED|||-NONE-|||1

S 我们 明天 在 见 。
A 2 3|||S|||再|||REQUIRED|||-NONE-|||0
A 2 4|||S|||再见|||REQUIRED|||-NONE-|||1
