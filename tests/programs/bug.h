// The programs beside this file have the bug that their argument names. They are written as a
// learner would, and share nothing with the catalogue's solvers that must recognise them.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
#include <string>
#include <utility>
#include <vector>

inline std::string bug;
#define BUG(name) ([] { static const bool has = bug == name; return has; }())

struct Pos {
    int row, col;
};

// Right, down, left, up, and then the diagonals.
const int DOWN[] = {0, 1, 0, -1, 1, 1, -1, -1}, RIGHT[] = {1, 0, -1, 0, 1, -1, 1, -1};

inline int number() {
    int value = 0;
    return std::scanf("%d", &value) == 1 ? value : 0;
}

inline std::string word() {
    static char text[2000];
    return std::scanf("%1999s", text) == 1 ? text : "";
}
