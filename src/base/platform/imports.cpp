#include "base/platform/imports.h"

#if defined(__ELF__) && defined(__LP64__)

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace hitmark {

namespace {

/// A shared library as the loader has laid it out.
class LoadedLibrary {
public:
    explicit LoadedLibrary(const dl_phdr_info& info) : m_base(info.dlpi_addr) {
        const auto page = static_cast<std::uintptr_t>(::sysconf(_SC_PAGESIZE));
        for (const Elf64_Phdr& segment : std::span(info.dlpi_phdr, info.dlpi_phnum)) {
            if (segment.p_type == PT_DYNAMIC) {
                m_dynamic = {at<const Elf64_Dyn>(m_base + segment.p_vaddr), segment.p_memsz / sizeof(Elf64_Dyn)};
            } else if (segment.p_type == PT_GNU_RELRO) {
                // The loader rounds both ends down.
                const std::uintptr_t start = (m_base + segment.p_vaddr) / page * page;
                m_sealed = {at<char>(start), (m_base + segment.p_vaddr + segment.p_memsz) / page * page - start};
            }
        }
    }

    bool redirect(std::span<const Replacement> replacements) const {
        if (!protect(PROT_READ | PROT_WRITE)) {
            return false;
        }
        const auto* symbols = table<Elf64_Sym>(DT_SYMTAB);
        const auto* names = table<char>(DT_STRTAB);
        for (const auto& [list, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
            for (const Elf64_Rela& slot : std::span(table<Elf64_Rela>(list), entry(size) / sizeof(Elf64_Rela))) {
                const Elf64_Sym& symbol = symbols[ELF64_R_SYM(slot.r_info)];
                const auto found =
                    std::ranges::find(replacements, std::string_view(names + symbol.st_name), &Replacement::name);
                if (found != replacements.end() && symbol.st_shndx == SHN_UNDEF) {
                    *at<void*>(m_base + slot.r_offset) = found->function;
                }
            }
        }
        return protect(PROT_READ);
    }

private:
    template <class T>
    static T* at(std::uintptr_t address) {
        return reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr): ELF gives addresses as numbers.
    }

    /// 0 where there is none.
    std::uintptr_t entry(Elf64_Sxword tag) const {
        const auto found = std::ranges::find(m_dynamic, tag, &Elf64_Dyn::d_tag);
        return found == m_dynamic.end() ? 0 : found->d_un.d_val;
    }

    /// Some loaders add the base to these entries, and some do not.
    template <class T>
    const T* table(Elf64_Sxword tag) const {
        const std::uintptr_t address = entry(tag);
        return at<const T>(address < m_base ? m_base + address : address);
    }

    bool protect(int access) const {
        return m_sealed.empty() || ::mprotect(m_sealed.data(), m_sealed.size(), access) == 0;
    }

    std::uintptr_t m_base;
    std::span<const Elf64_Dyn> m_dynamic;
    std::span<char> m_sealed; ///< What the loader made read-only, once it had filled it in.
};

struct Redirection {
    std::span<const std::string_view> libraries;
    std::span<const Replacement> replacements;
    bool succeeded = true;
};

int redirectIfNamed(dl_phdr_info* info, std::size_t /*size*/, void* data) {
    auto& job = *static_cast<Redirection*>(data);
    std::string_view name = info->dlpi_name;
    name.remove_prefix(name.rfind('/') + 1);
    if (std::ranges::any_of(job.libraries, [&](std::string_view start) { return name.starts_with(start); })) {
        job.succeeded &= LoadedLibrary(*info).redirect(job.replacements);
    }
    return 0;
}

} // namespace

bool redirectImports(std::span<const std::string_view> libraries, std::span<const Replacement> replacements) {
    Redirection job{libraries, replacements};
    ::dl_iterate_phdr(redirectIfNamed, &job);
    return job.succeeded;
}

} // namespace hitmark

#else

bool hitmark::redirectImports(std::span<const std::string_view>, std::span<const Replacement>) {
    return false;
}

#endif
