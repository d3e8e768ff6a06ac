#include "stage/features/say/mouth.h"

#include <span>

namespace hitmark {

namespace {

/// A mouth is on its way to a shape before that is heard.
constexpr double mouthLead = 0.015;
constexpr double shapeBlend = 0.12;
/// The lips are quicker than the jaw.
constexpr double lipBlend = 0.065;
/// So that a frame falls within it, at 24 a second.
constexpr double shortestContact = 0.045;

double middleOfPhone(const Phone& phone) {
    return (phone.start + phone.end) / 2;
}

/// How fully the lips meet for the phone, whatever its neighbours want.
double lipContactAt(const Phone& phone, double time) {
    const double half = std::max((phone.end - phone.start) / 2 - 0.025, shortestContact / 2);
    return easeInOut(1 - (std::abs(time - middleOfPhone(phone)) - half) / lipBlend);
}

std::span<const Phone> phonesNear(std::span<const Phone> phones, double time) {
    return {std::ranges::lower_bound(phones, time - shapeBlend, {}, &Phone::end),
            std::ranges::lower_bound(phones, time + shapeBlend, {}, &Phone::start)};
}

} // namespace

MouthTrack::MouthTrack(const std::vector<TimedSpeech>& lines) {
    std::vector<TimeSpan> spans;
    for (const TimedSpeech& line : lines) {
        for (std::vector<Phone>* phones : {&m_shapes, &m_contacts}) {
            while (!phones->empty() && phones->back().end > line.start) {
                phones->pop_back();
            }
        }
        for (Phone phone : line.speech->phones) {
            phone.start += line.start;
            phone.end += line.start;
            add(phone);
        }
        spans.push_back({line.start, line.end()});
    }
    m_speaking = SoftSpans(std::move(spans), 0.2);
}

// Behind shut lips the mouth goes on from one neighbour to the next, so that a short vowel between two still shows.
void MouthTrack::add(Phone phone) {
    const auto leadsTo = [&](const std::vector<Phone>& phones) {
        return !phones.empty() && phones.back().end > phone.start - 1e-6;
    };
    if (phone.viseme != Viseme::Pp && phone.viseme != Viseme::Ff) {
        if (leadsTo(m_contacts)) {
            phone.start = middleOfPhone(m_contacts.back());
        }
        m_shapes.push_back(phone);
    } else if (leadsTo(m_contacts) && m_contacts.back().viseme == phone.viseme) {
        // They stay together from one to the other.
        m_contacts.push_back({phone.viseme, middleOfPhone(m_contacts.back()), middleOfPhone(phone)});
        m_contacts.push_back(phone);
    } else {
        if (leadsTo(m_shapes)) {
            m_shapes.back().end = middleOfPhone(phone);
        }
        m_contacts.push_back(phone);
    }
}

VisemeWeights MouthTrack::visemesAt(double time) const {
    VisemeWeights weights{};
    for (const Phone& phone : phonesNear(m_shapes, time)) {
        const auto past = [&](double edge) { return easeInOut((time + mouthLead - edge) / shapeBlend + 0.5); };
        weights[static_cast<std::size_t>(phone.viseme)] += phone.strength * (past(phone.start) - past(phone.end));
    }
    double biting = 0;
    double shut = 0;
    for (const Phone& phone : phonesNear(m_contacts, time)) {
        double& contact = phone.viseme == Viseme::Pp ? shut : biting;
        contact = std::max(contact, lipContactAt(phone, time));
    }
    for (const auto& [viseme, contact] : {std::pair(Viseme::Ff, biting), {Viseme::Pp, shut}}) {
        for (double& weight : weights) {
            weight *= 1 - contact;
        }
        weights[static_cast<std::size_t>(viseme)] += contact;
    }
    return weights;
}

} // namespace hitmark
