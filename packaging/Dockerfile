# The official PostgreSQL image with ulid installed.  Build it from the top of
# the repository; docs/install.md has the commands.

# A tag of that image which is based on Debian, such as 17 or 17-bookworm.
ARG PG=18

FROM postgres:$PG AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        gcc libc6-dev make "postgresql-server-dev-$PG_MAJOR" \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /ulid
COPY . .
RUN make install DESTDIR=/image \
    && make install DESTDIR=/folder datadir=/share pkglibdir=/lib

# The extension's files alone, for PostgreSQL 18 and later to mount as a folder.
FROM scratch AS folder
COPY --from=build /folder /

FROM postgres:$PG AS server
COPY --from=build /image /
