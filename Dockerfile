FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --system --create-home --home-dir /data warherald
USER warherald
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/warherald.db PYTHONUNBUFFERED=1
ENTRYPOINT ["warherald"]
