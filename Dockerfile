FROM node:24-slim AS node

FROM golang:1.26 AS build
# Node bundles the visual editor, and stays out of the image.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN IMPRINT_REQUIRE_EDITOR=1 go generate ./views/admin/editor
ARG VERSION=devel
# Time zones are built into the binary. /out becomes the whole file system of the image.
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.stampedVersion=${VERSION}" -o /out/imprint ./cmd/imprint \
    && mkdir /out/data \
    && cp /etc/ssl/certs/ca-certificates.crt views/admin/editor/dist/editor-licences.txt /out/

FROM scratch
COPY --from=build /out/imprint /imprint
COPY --from=build /out/editor-licences.txt /
COPY --from=build /out/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 --chmod=700 /out/data /data
# SQLite needs a temporary folder for large sorts and backups.
COPY --from=build --chown=65532:65532 --chmod=700 /out/data /tmp
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV IMPRINT_DATA=/data IMPRINT_ADMIN_ADDR=:8080 IMPRINT_PUBLIC_ADDR=:8081
EXPOSE 8080 8081
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/imprint", "health", "http://127.0.0.1:8080", "http://127.0.0.1:8081"]
ENTRYPOINT ["/imprint"]
CMD ["serve"]
