# From the repository's root: docker compose -f docs/compose.yaml up --build
# The log then shows the link that creates the first admin.
name: imprint
services:
  imprint:
    build: ..
    restart: unless-stopped
    # Only this machine can reach these. Put an HTTPS proxy in front, then set the variables below.
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:8081:8081
    # environment:
    #   IMPRINT_ADMIN_URL: https://cms.example.com
    #   IMPRINT_BASE_URL: https://www.example.com
    #   IMPRINT_TRUSTED_PROXY: 172.16.0.0/12
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
