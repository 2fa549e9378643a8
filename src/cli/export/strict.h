// Reads standard input byte for byte, for an input validator.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

class Strict {
    int line = 1;

    // Everything before the next `end`, which is read too.
    std::string until(char end) {
        std::string text;
        std::getline(std::cin, text, end);
        require(std::cin.good(), "the input ends too soon");
        return text;
    }

public:
    void require(bool holds, const char* otherwise) const {
        if (holds) return;
        std::fprintf(stderr, "line %d: %s\n", line, otherwise);
        std::exit(43);
    }

    long long number(long long least, long long most, char end) {
        const std::string digits = until(end);
        const long long value = std::strtoll(digits.c_str(), nullptr, 10);
        require(std::to_string(value) == digits, "expected a number and one separator");
        require(least <= value && value <= most, "a number is out of range");
        line += end == '\n';
        return value;
    }

    // A line of `symbols`: `length` of them, or any number but none if that is 0.
    std::string word(const std::string& symbols, std::size_t length) {
        const std::string text = until('\n');
        require(text.find_first_not_of(symbols) == std::string::npos, "an unknown character");
        require(length ? text.size() == length : !text.empty(), "a line of the wrong length");
        ++line;
        return text;
    }

    // The exit code that accepts the input.
    int finish() const {
        require(std::cin.peek() == EOF, "expected the end of the input");
        return 42;
    }
};
