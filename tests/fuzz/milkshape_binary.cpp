#include "fuzz/sound_model.h"
#include "io/import/milkshape/milkshape.h"

void hitmark::test::fuzz(std::string_view input) {
    expectSound(toModel(parseMilkShapeBinary(input)));
}
