FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
# Time zones are built into the binary. /out becomes the whole file system of the image.
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.stampedVersion=${VERSION}" -o /out/imprint ./cmd/imprint \
    && mkdir /out/data \
    && cp /etc/ssl/certs/ca-certificates.crt /out/

FROM scratch
COPY --from=build /out/imprint /imprint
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
