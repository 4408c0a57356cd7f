# Set the two addresses, and point their DNS records at this machine. Then, from the repository's root:
#   docker compose -f docs/compose.yaml up --build
# The log shows the link that creates the first admin.
name: imprint
services:
  imprint:
    build: ..
    restart: unless-stopped
    environment:
      IMPRINT_HTTPS: "true"
      IMPRINT_BASE_URL: ${IMPRINT_BASE_URL:?set it like https://www.example.com}
      IMPRINT_ADMIN_URL: ${IMPRINT_ADMIN_URL:?set it like https://cms.example.com}
      # Ports above 1023 need no privilege inside the container.
      IMPRINT_HTTP_ADDR: ":8880"
      IMPRINT_HTTPS_ADDR: ":8443"
    # Behind your own proxy, drop IMPRINT_HTTPS, set IMPRINT_TRUSTED_PROXY, and publish
    # 127.0.0.1:8080:8080 and 127.0.0.1:8081:8081 instead.
    ports:
      - "80:8880"
      - "443:8443"
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
