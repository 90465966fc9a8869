"""The host's settings, from the environment or `.env`. `.env.example` explains each."""

from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.errors import BadInput
from store.shards import Shards


def _default_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('warherald') / 'warherald.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    solutions_dir: Path | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _comma_separated(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _ids_fit_count(self) -> Self:
        if any(not 0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be below it")
        return self

    def solutions_folder(self, database_file: Path | None) -> Path:
        if self.solutions_dir:
            return self.solutions_dir.expanduser()
        if database_file:
            return database_file.with_name(f"{database_file.name}-solutions")
        return platformdirs.user_cache_path("warherald") / "solutions"

    @property
    def shards(self) -> Shards:
        total = self.shard_count or 1
        return Shards(total, tuple(sorted(set(self.shard_ids))) or tuple(range(total)))


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise BadInput("The .env file must be saved as UTF-8.") from None
    except ValidationError as error:
        raise BadInput(
            *(
                f"{str(problem['loc'][0]).upper() if problem['loc'] else 'Settings'}: "
                f"{problem['msg'].removeprefix('Value error, ')}."
                for problem in error.errors()
            )
        ) from None
