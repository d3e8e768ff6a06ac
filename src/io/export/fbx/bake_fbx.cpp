#include "io/export/writers.h"

namespace hitmark {

const BakeWriter writers::fbx{};

} // namespace hitmark
