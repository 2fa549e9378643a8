#include "bug.h"

int rows, cols, documents;
char plan[102][102];
bool is_met[102][102], has_key[32];
std::deque<Pos> queue;
std::vector<Pos> waiting[26];

bool is_door(char cell) { return cell >= 'A' && cell <= 'Z'; }
bool is_key(char cell) { return cell >= 'a' && cell <= (BUG("no-key-z") ? 'y' : 'z'); }

void meet(Pos pos, bool is_from_outside) {
    if (pos.row < 1 || pos.row > rows || pos.col < 1 || pos.col > cols) return;
    char& cell = plan[pos.row][pos.col];
    if (cell == '*' || is_met[pos.row][pos.col]) return;
    if (is_from_outside && BUG("floor-entrances-only") && cell != '.') return;
    if (is_from_outside && BUG("border-door-shut") && is_door(cell)) return;
    if (is_door(cell) && !has_key[cell - 'A']) {
        if (BUG("door-not-retried") || (BUG("border-door-not-retried") && is_from_outside)) return;
        if (BUG("one-waiting-door")) waiting[cell - 'A'].clear();
        is_met[pos.row][pos.col] = true;
        return waiting[cell - 'A'].push_back(pos);
    }
    is_met[pos.row][pos.col] = !(is_from_outside && BUG("entrance-counted-twice"));
    if (is_door(cell) && BUG("keys-wear-out")) has_key[cell - 'A'] = false;
    if (is_key(cell) && !(is_from_outside && BUG("border-key-missed"))) {
        has_key[cell - 'a'] = true;
        for (const Pos door : waiting[cell - 'a']) queue.push_back(door);
        if (!BUG("doors-requeued")) waiting[cell - 'a'].clear();
        if (BUG("key-dead-end")) return;
    }
    documents += cell == '$';
    if (cell != '$' || !BUG("document-dead-end")) queue.push_back(pos);
}

void search(const std::vector<Pos>& entrances) {
    documents = 0;
    if (BUG("reset-misses-column-100")) {
        for (auto& line : is_met) std::memset(line, 0, 100);
    } else {
        std::memset(is_met, 0, sizeof is_met);
    }
    for (auto& doors : waiting) doors.clear();
    for (const Pos pos : entrances) meet(pos, true);
    for (; !queue.empty(); queue.pop_front()) {
        const Pos from = queue.front();
        for (int way = 0; way < (BUG("diagonals") ? 8 : 4); ++way) {
            meet({from.row + DOWN[way], from.col + RIGHT[way]}, false);
        }
    }
}

void hold(const std::string& keys) {
    if (!BUG("stale-state")) std::memset(has_key, 0, sizeof has_key);
    if (keys == "0" && !BUG("zero-is-a-key")) return;
    for (const char key : keys.substr(0, BUG("twenty-held-keys") ? 20 : 1000)) {
        bool& has = has_key[(key - 'a') & 31];
        has = !(has && BUG("repeated-key-cancels"));
    }
}

bool wipe_a_found_key() {
    for (int row = 1; row <= rows; ++row) {
        for (int col = 1; col <= cols; ++col) {
            if (!is_met[row][col] || !is_key(plan[row][col])) continue;
            plan[row][col] = '.';
            return true;
        }
    }
    return false;
}

int collect(const std::vector<Pos>& border, const std::string& held) {
    hold(held);
    if (BUG("one-entrance")) {
        int best = 0;
        for (const Pos entrance : border) {
            hold(held);
            search({entrance});
            best = std::max(best, documents);
        }
        return best;
    }
    if (BUG("search-per-entrance")) {
        for (int cell = 0; cell < rows * cols; ++cell) {
            if (!is_door(plan[1 + cell / cols][1 + cell % cols])) continue;
            for (const Pos entrance : border) {
                if (plan[entrance.row][entrance.col] != '*') search({entrance});
            }
        }
    }
    do {
        search(border);
    } while (BUG("restarts-at-every-key") && wipe_a_found_key());
    return BUG("count-in-8-bits") ? documents & 0xFF : documents;
}

int main(int argc, char** argv) {
    bug = argc > 1 ? argv[1] : "";
    int buildings = number();
    if (BUG("ninety-nine-buildings")) buildings = std::min(buildings, 99);
    while (buildings-- > 0) {
        rows = number(), cols = number();
        std::vector<Pos> border;
        for (int row = 1; row <= rows; ++row) {
            word().copy(&plan[row][1], cols);
            for (int col = 1; col <= cols; ++col) {
                const int sides = (row == 1 || row == rows) + (col == 1 || col == cols);
                if (sides == 1 || (sides == 2 && !BUG("no-corners"))) border.push_back({row, col});
            }
        }
        std::printf("%d\n", collect(border, word()));
    }
}
