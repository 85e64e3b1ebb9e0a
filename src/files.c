#include "entry-points.h"
#include <sys/stat.h>

// R cannot tell a device or pipe from a file.
SEXP scribe_is_special_file(SEXP path) {
  struct stat about;
  return Rf_ScalarLogical(stat(Rf_translateChar(STRING_ELT(path, 0)), &about) == 0 &&
                          !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}
