# docker build -t swagmusic .
# docker run --rm --init --user "$(id -u)" -v "$PWD:/work" swagmusic render song.mp3 -o out.mp4
FROM node:22-bookworm-slim
WORKDIR /opt/swagmusic
COPY . .
RUN npm run setup \
  && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/* /root/.npm /root/.cache
ENV HOME=/tmp
WORKDIR /work
ENTRYPOINT ["node", "/opt/swagmusic/bin/swagmusic.js"]
