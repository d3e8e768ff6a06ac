/// A model of any shape as the floor plan draws it: its outline from above, with what stands up darker than what lies
/// low.
#pragma once

#include "set/solid.h"

#include <QImage>
#include <QTransform>

namespace hitmark {

class TopView {
public:
    /// `bounds` holds the model, in the world. `toPage` takes the world's x and z to points, and does not turn them.
    TopView(const Bounds& bounds, const QTransform& toPage);

    void add(const Triangle& triangle);

    struct Drawing {
        QImage image; ///< Clear where there is nothing.
        QRectF area;  ///< That it covers on the page.
        QRectF body;  ///< Round what stands up; or round all of it, if nothing does.
    };
    /// `floor` is the height on which the model stands.
    Drawing draw(double floor) const;

private:
    /// Endlessly low where there is nothing.
    double heightAt(int x, int z) const;
    std::size_t indexOf(int x, int z) const;
    void raise(int x, int z, double height);
    /// What is near the floor, and the slopes that rise from there with no cliff.
    std::vector<bool> lowCells(double floor) const;

    QTransform m_toPage;
    double m_cell; ///< Its side, in metres.
    Vec3 m_corner;
    int m_across;
    int m_down;
    std::vector<float> m_heights;
};

} // namespace hitmark
