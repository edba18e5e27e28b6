FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 TRUSTINDEX_DATA_DIR=/data

COPY requirements/run.txt /tmp/run.txt
RUN pip install --require-hashes -r /tmp/run.txt
COPY . /tmp/source
RUN pip install --no-deps /tmp/source && rm -r /tmp/source /tmp/run.txt \
    && useradd --uid 10001 --create-home trustindex \
    && install -d -o trustindex -m 700 /data

USER trustindex
WORKDIR /home/trustindex
VOLUME /data
EXPOSE 8000
CMD ["trustindex", "serve", "--host", "0.0.0.0"]
