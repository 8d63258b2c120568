// bin/wavecrest in the portable archive. It starts the real program with the archive's own dynamic
// loader and libraries, so that the system's glibc does not matter. It is linked statically.
#define _GNU_SOURCE

#include <err.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { CANNOT_START = 127 };

static char *joined(const char *folder, const char *name) {
    char *path;
    if (asprintf(&path, "%s/%s", folder, name) < 0) err(CANNOT_START, NULL);
    return path;
}

/// The system's file of trusted certificates, or else the archive's.
static const char *certificates(const char *root) {
    const char *const usual[] = {
        "/etc/ssl/certs/ca-certificates.crt", // Debian, Ubuntu, Arch
        "/etc/pki/tls/certs/ca-bundle.crt",   // Red Hat, Amazon Linux
        "/etc/ssl/ca-bundle.pem",             // SUSE
        "/etc/ssl/cert.pem",
    };
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        if (access(usual[i], R_OK) == 0) return usual[i];
    return joined(root, "share/certificates.pem");
}

int main(int count, char **arguments) {
    char *self = realpath((const char *)getauxval(AT_EXECFN), NULL);
    if (!self || count < 1) err(CANNOT_START, "cannot find its own file");
    char *root = dirname(dirname(strdup(self)));

    setenv("_WAVECREST_LAUNCHER", self, 1);
    setenv("_WAVECREST_CERTIFICATES", certificates(root), 1);
    setenv("FONTCONFIG_FILE", joined(root, "share/fonts.conf"), 0);

    // The loader is run through a link, whose name is what ps and top then show.
    char *loader = joined(root, "lib/wavecrest");
    // $ORIGIN, the program's folder, may hold a colon, which a path written out here could not.
    char *start[] = {"wavecrest", "--library-path", "$ORIGIN/../lib",
                     "--argv0",   arguments[0],     joined(root, "libexec/wavecrest")};
    char **all = calloc(sizeof start / sizeof *start + count, sizeof *all);
    if (!all) err(CANNOT_START, NULL);
    memcpy(mempcpy(all, start, sizeof start), arguments + 1, (count - 1) * sizeof *all);
    execv(loader, all);
    err(CANNOT_START, "needs the rest of its archive, so link to it and do not copy it. %s", loader);
}
