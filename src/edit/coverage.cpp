#include "edit/coverage.h"

namespace hitmark {

Result<Edit> coverConversation(const Scene& scene) {
    return Edit(scene);
}

} // namespace hitmark
