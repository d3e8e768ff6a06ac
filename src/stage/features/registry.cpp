#include "stage/features/registry.h"

#include "base/text.h"
#include "stage/features/actor/schema.h"
#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/collider/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/ragdoll/schema.h"
#include "stage/features/reach/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

namespace hitmark {

std::span<const Kind> allKinds() {
    using namespace kinds;
    static const std::vector<Kind> all{scene, model, clip,  map,        include,     actor,    path,
                                       mark,  gait,  play,  key,        attach,      tentacle, look,
                                       reach, cue,   force, joint,      collider,    ragdoll,  camera,
                                       shot,  audio, crowd, projectile, environment, curve,    surface};
    return all;
}

Kind childKind(Kind parent, std::string_view tag) {
    for (const Kind kind : allKinds()) {
        if (equalsIgnoringCase(kind->tag, tag) && parent->holds(*kind)) {
            return kind;
        }
    }
    return kinds::unknown;
}

} // namespace hitmark
