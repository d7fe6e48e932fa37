# Builds and installs psl-trie as libpsl. docs/c.md has the settings.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
CARGO ?= cargo
OBJCOPY ?= objcopy

CARGO_HOME ?= $(HOME)/.cargo
CARGO_TARGET_DIR ?= ../../target
export PSL_TRIE_DIST_FILE PSL_TRIE_LIST

# A folder of its own, because other builds with other flags would each undo this one.
build := $(CARGO_TARGET_DIR)/c
built := $(build)/$(if $(CARGO_BUILD_TARGET),$(CARGO_BUILD_TARGET)/)binding/libpsl_trie_c

$(if $(filter /%,$(firstword $(PREFIX)/)),,$(error PREFIX must be an absolute path))

# A relative folder is below the prefix, as in CMake and Meson.
below_prefix = $(if $(filter /%,$(firstword $(1))),$(1),$(PREFIX)/$(1))
libdir := $(call below_prefix,$(LIBDIR))
includedir := $(call below_prefix,$(INCLUDEDIR))

version := $(shell sed -n 's/^.define PSL_VERSION "\(.*\)"/\1/p' include/libpsl.h)
functions := $(shell grep '^PSL_API' include/libpsl.h | grep -o 'psl_[a-z0-9_]*[^a-z0-9_ ]' | tr -cd 'a-z0-9_\n')
sources := Makefile Cargo.toml build.rs $(shell find src ../../src -name '*.rs') $(wildcard $(PSL_TRIE_LIST)) \
	$(addprefix ../../,Cargo.toml Cargo.lock build.rs data/public_suffix_list.dat)

.PHONY: all install uninstall clean FORCE
.DELETE_ON_ERROR:

all: $(build)/libpsl.so.5 $(build)/libpsl.a

# Cargo runs only if this or a source has changed, so `sudo make install` needs no Rust.
$(build)/settings: FORCE
	@mkdir -p $(build)
	@settings="$$PSL_TRIE_DIST_FILE|$$PSL_TRIE_LIST|$(CARGO_BUILD_TARGET)"; \
		[ "$$settings" = "$$(cat $@ 2>/dev/null)" ] || echo "$$settings" >$@

# Panic messages name source files, so the builder's folders are mapped away.
$(build)/libpsl.so.5: $(sources) $(build)/settings
	flags=$$(printf '%s\037' $(RUSTFLAGS) "--remap-path-prefix=$(abspath ../..)=psl-trie"); \
	CARGO_ENCODED_RUSTFLAGS="$$flags--remap-path-prefix=$(CARGO_HOME)=cargo" \
		$(CARGO) build --locked --profile binding --target-dir $(build) $(CARGOFLAGS)
	cp $(built).so $@

# One object in which only libpsl's functions are global, so a program can link other Rust code too.
$(build)/libpsl.a: $(build)/libpsl.so.5
	$(CC) -r -nostdlib -Wl,--gc-sections,--force-group-allocation,--strip-debug $(functions:%=-u %) \
		-o $(build)/psl.o $(built).a
	$(OBJCOPY) --remove-section=.llvmbc --remove-section=.llvmcmd -w -G 'psl_*' $(build)/psl.o
	$(OBJCOPY) --strip-unneeded $(build)/psl.o
	rm -f $@
	$(AR) rcsD $@ $(build)/psl.o

install: all
	install -d "$(DESTDIR)$(libdir)/pkgconfig" "$(DESTDIR)$(includedir)"
	install -m 755 $(build)/libpsl.so.5 "$(DESTDIR)$(libdir)"
	ln -sf libpsl.so.5 "$(DESTDIR)$(libdir)/libpsl.so"
	install -m 644 $(build)/libpsl.a "$(DESTDIR)$(libdir)"
	install -m 644 include/libpsl.h "$(DESTDIR)$(includedir)"
	{ printf '%s\n' "prefix=$(PREFIX)" "libdir=$(libdir)" "includedir=$(includedir)" "version=$(version)" '' \
		| sed 's/ /\\ /g'; cat libpsl.pc.in; } >"$(DESTDIR)$(libdir)/pkgconfig/libpsl.pc"
	chmod 644 "$(DESTDIR)$(libdir)/pkgconfig/libpsl.pc"

uninstall:
	for file in libpsl.so.5 libpsl.so libpsl.a pkgconfig/libpsl.pc; do rm -f "$(DESTDIR)$(libdir)/$$file"; done
	rm -f "$(DESTDIR)$(includedir)/libpsl.h"

clean:
	rm -rf $(build)
