S 认识 你 我 很 高心 。
A 4 5|||S|||高兴|||REQUIRED|||-NONE-|||0

S 她 唱歌 唱 的 很 好听 。
A 3 4|||S|||得|||REQUIRED|||-NONE-|||0

S 这个 菜 是 很 好吃 。
A 2 3|||R|||-NONE-|||REQUIRED|||-NONE-|||0

S 我 不 知到 他 住 在 哪儿 。
A 2 3|||S|||知道|||REQUIRED|||-NONE-|||0

S 我 给 妹妹 买 了 一 个 衣服 。
A 6 7|||S|||件|||REQUIRED|||-NONE-|||0

S 每 个 学生 有 自己 的 爱好 。
A 3 3|||M|||都|||REQUIRED|||-NONE-|||0

S 吸烟 对 身体 有 不 好 影响 。
A 6 6|||M|||的|||REQUIRED|||-NONE-|||0

S 我们 应该 应该 保护 环境 。
A 2 3|||R|||-NONE-|||REQUIRED|||-NONE-|||0

S 他 努力 的 学习 汉语 。
A 2 3|||S|||地|||REQUIRED|||-NONE-|||0

S 我 也 昨天 去 了 公园 。
A 1 3|||W|||昨天 也|||REQUIRED|||-NONE-|||0

S 今天 的 晚饭 是 爸爸 做 的 。

S 我 用 iPhone 拍 了 20 张 照片 。
