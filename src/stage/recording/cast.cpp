#include "stage/recording/cast.h"

#include "base/text.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/ragdoll/ragdoll.h"
#include <fmt/format.h>
#include <set>

namespace hitmark {

const Skeleton& Performer::skeleton() const {
    static const Skeleton none;
    return model ? model->skeleton : none;
}

Result<Cast> castOf(const Stage& stage, const Names& wanted) {
    Cast cast;
    const std::set<std::string> asked(wanted.begin(), wanted.end());
    std::set<std::string> unmet = asked;
    const auto offer = [&](Performer performer) {
        const std::string group = performer.id.substr(0, performer.id.find('['));
        if (asked.empty() || asked.contains(performer.id) || asked.contains(group)) {
            unmet.erase(performer.id);
            unmet.erase(group);
            cast.push_back(std::move(performer));
        }
    };
    Names known;
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const StageActor& actor = stage.actors[i];
        known.push_back(actor.id);
        if (actor.kind != kinds::crowd) {
            offer({actor.id, actor.model, actor.asset ? actor.asset->id : actor.id, actor.color, i});
        }
    }
    for (std::size_t i = 0; i < stage.crowds.size(); ++i) {
        const Crowd& crowd = stage.crowds[i];
        for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
            if (crowd.present[agent]) {
                offer({crowd.idOf(agent), crowd.asset->model, crowd.asset->id, crowd.colorOf(agent), agent, i});
            }
        }
    }
    if (!unmet.empty()) {
        return Refusal{fmt::format("there is no actor '{}'{}", *unmet.begin(), suggestion(*unmet.begin(), known))};
    }
    return cast;
}

Performance::Performance(const Stage& stage, double time) : m_stage(stage), m_time(time), m_evaluator(stage, time) {
    for (const Crowd& crowd : stage.crowds) {
        m_crowds.emplace_back(stage, crowd, time);
    }
}

ActorFrame Performance::frameOf(const Performer& performer) {
    return performer.crowd ? m_crowds[*performer.crowd].frameOf(performer.index) : m_evaluator.actor(performer.index);
}

Vec3 Performance::velocityOf(const Performer& performer) const {
    return performer.crowd ? m_crowds[*performer.crowd].velocityOf(performer.index)
                           : hitmark::velocityOf(m_stage, performer.index, m_time);
}

bool Performance::isLimp(const Performer& performer) const {
    if (performer.crowd) {
        return m_crowds[*performer.crowd].bodyOf(performer.index) != nullptr;
    }
    return ragdollOf(m_stage.actors[performer.index]) && m_evaluator.bodyOf(performer.index) != nullptr;
}

} // namespace hitmark
