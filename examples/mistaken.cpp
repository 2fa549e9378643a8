// A wrong solution of Keys. To see why, try: gridflood check keys THIS_FILE
#include <cctype>
#include <iostream>
#include <string>
#include <vector>

int rows, cols, documents;
std::vector<std::string> plan, unseen;
std::string keys;

void visit(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || unseen[row][col] == '*') return;
    const char cell = plan[row][col];
    unseen[row][col] = '*';
    if (std::isupper(cell) && keys.find(std::tolower(cell)) == std::string::npos) return;
    if (cell == '$') ++documents;
    if (std::islower(cell)) {
        if (keys.find(cell) == std::string::npos) keys += cell;
        return;
    }
    visit(row - 1, col), visit(row + 1, col), visit(row, col - 1), visit(row, col + 1);
}

int main() {
    int buildings;
    for (std::cin >> buildings; buildings > 0; --buildings) {
        std::cin >> rows >> cols;
        plan.resize(rows);
        for (auto& line : plan) std::cin >> line;
        std::cin >> keys;
        // Search again for as long as that finds new keys.
        for (std::size_t known = 0; known < keys.size();) {
            known = keys.size(), documents = 0, unseen = plan;
            for (int row = 0; row < rows; ++row) visit(row, 0), visit(row, cols - 1);
            for (int col = 0; col < cols; ++col) visit(0, col), visit(rows - 1, col);
        }
        std::cout << documents << '\n';
    }
}
