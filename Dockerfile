FROM python:3.11-slim AS build
COPY . /src
RUN python -m pip wheel --no-deps --wheel-dir /wheels /src
RUN python -m venv /opt/tiltyard
RUN /opt/tiltyard/bin/pip install --constraint /src/requirements.txt /wheels/*.whl

FROM python:3.11-slim
COPY --from=build /opt/tiltyard /opt/tiltyard
RUN useradd --uid 1000 --create-home tiltyard && install -d -m 700 -o tiltyard /data
ENV PATH=/opt/tiltyard/bin:$PATH
ENV TILTYARD_DATA=/data
USER tiltyard
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tiltyard"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
