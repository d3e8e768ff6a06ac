/// The one stroke by which a hand would draw a way across a picture.
#pragma once

#include <QPolygonF>

#include <span>

namespace hitmark {

/// A line or a gentle bow from the start of `way`, as far as the way keeps to one direction and no farther than
/// `longest`. It stops short of anything in `keepClear`. Empty if that leaves less than `shortest`.
QPolygonF strokeAlong(const QPolygonF& way, std::span<const QRectF> keepClear, double shortest, double longest);

} // namespace hitmark
