FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY data /src/data
COPY rules /src/rules
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --system --uid 10001 astrogator \
    && install -d -o astrogator -m 700 /var/lib/astrogator

USER astrogator
WORKDIR /var/lib/astrogator
# Makes /var/lib/astrogator/astrogator.db the default, which an empty ASTROGATOR_DB= from --env-file leaves alone.
ENV XDG_DATA_HOME=/var/lib
VOLUME /var/lib/astrogator

ENTRYPOINT ["astrogator"]
CMD ["run"]
