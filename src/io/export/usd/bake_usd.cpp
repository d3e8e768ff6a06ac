#include "io/export/writers.h"

namespace hitmark {

const BakeWriter writers::usd{};

} // namespace hitmark
