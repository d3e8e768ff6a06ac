/// The ways in which boards can be laid out. The command, its help and the Export dialog all read this table.
#pragma once

#include <array>

namespace hitmark {

struct BoardLayout {
    const char* name = "";
    const char* description = "";
    int across = 1;
    int down = 1;
    double typeSize = 8;     ///< In points.
    double pictureShare = 0; ///< The most of a cell's height that its picture takes.
    bool isStrip = false;    ///< The page is upright, and the words are beside the pictures.
};

/// The first is the default.
inline constexpr std::array boardLayouts{
    BoardLayout{"grid", "Six panels a page", 3, 2, 8.6, 0.6},
    BoardLayout{"strip", "Four panels a page, with the words beside them", 1, 4, 9.5, 1, true},
    BoardLayout{"sheet", "Twelve small panels a page", 4, 3, 6.4, 0.66},
    BoardLayout{"single", "One panel a page", 1, 1, 11, 0.78},
};

struct BoardOptions {
    BoardLayout layout = boardLayouts.front();
    bool isOnLetter = false; ///< US Letter paper, in place of A4.
};

} // namespace hitmark
